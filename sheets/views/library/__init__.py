"""The MC's library: Moves, rôles, peuples and Marqueurs."""
