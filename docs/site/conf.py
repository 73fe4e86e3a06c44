"""The lessons as a static site: sphinx-build -c docs/site notebooks _build/site"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

# pages.py sets the title, the first page and the line above each page.
include_patterns = ["*.ipynb"]

extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline", "pages", "searching"]
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 6
myst_heading_slug_func = "pages.jupyter_anchor"
nb_execution_mode = "off"
nb_render_markdown_format = "myst"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "home_page_in_toc": True,
    "navbar_persistent": [],
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "use_download_button": False,
}
html_context = {"default_mode": "light"}
html_show_copyright = False
html_copy_source = False
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = ["access.js", "results.js"]
