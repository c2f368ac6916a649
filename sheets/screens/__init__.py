"""What each seat sees, as HTML. Pages, action responses, the socket and polling all draw from here."""
