"""What every game is made of. Nothing here touches Django, a clock or a file."""
