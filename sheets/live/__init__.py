"""The receive-only WebSocket that tells each open screen what it has missed."""
