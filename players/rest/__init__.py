"""What every route is made of. It lives in the lowest app so that all three can use it."""
