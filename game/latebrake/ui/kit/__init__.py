"""What screens are drawn with: the theme, a canvas and widgets."""
