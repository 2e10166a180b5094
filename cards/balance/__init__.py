"""The balance report: bots play, and the page says what each card does to a seat's chances."""
