"""What people type, read into clean values or refused with a message beside the field."""
