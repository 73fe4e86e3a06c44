"""The course's colors and markers, for figures and for text. They need no Matplotlib."""

# Okabe and Ito's palette: blue, orange, green, purple, vermilion, sky blue, yellow, black.
COLORS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442", "#000000"]
MARKERS = ["o", "s", "^", "D", "v", "P", "<", ">"]
GRAY = "#8C8C8C"
INK = "#222222"
