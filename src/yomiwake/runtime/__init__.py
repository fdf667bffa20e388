"""What every exported model needs at run time: its bundle, its sessions and the search loop."""
