"""What the games share for drawing their cards as SVG."""
