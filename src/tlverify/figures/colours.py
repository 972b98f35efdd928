"""The palette, told apart by lightness as well as by hue, so that it survives printing in grey."""

INK, MUTED, RULE, BAND, PAPER = "#1c2430", "#5c6675", "#c5ccd6", "#f1f3f6", "#ffffff"
BLUE, PALE_BLUE, ORANGE, PALE_ORANGE = "#0b5fa5", "#e3effa", "#c2500a", "#fde3c8"
