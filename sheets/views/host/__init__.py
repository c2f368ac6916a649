"""The pages of whoever runs this server."""
