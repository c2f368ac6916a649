"""Changes to the Carnet. Each module has its actions, and the steps that other actions may reuse."""
