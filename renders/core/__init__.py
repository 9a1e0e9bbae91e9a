"""Canvas, palette, sprites, fonts, hex grid and PNG encoding."""
