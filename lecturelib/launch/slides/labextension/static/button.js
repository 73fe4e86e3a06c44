// The command behind the Slides button of JupyterLab's toolbar. JupyterLab loads an extension
// through `init` and `get`. This one imports nothing, so it needs no build.
{
  async function present(app) {
    const panel = app.shell.currentWidget;
    const {context} = panel;
    if (context.model.dirty && context.contentsModel.writable) await context.save();

    const path = context.path.split("/").map(encodeURIComponent).join("/");
    const server = app.serviceManager.serverSettings.baseUrl;
    const address = `${server}slides/${path}?cell=${panel.content.activeCellIndex}`;
    window.open(address, "_blank", "noopener");
  }

  const plugin = {
    id: "lecturelib:slides",
    autoStart: true,
    activate(app) {
      app.commands.addCommand("lecturelib:present", {
        label: "Slides",
        caption: "Present this lesson from the selected cell",
        execute: () => present(app),
      });
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.lecturelib = {
    init() {},
    get: async () => () => ({__esModule: true, default: plugin}),
  };
}
