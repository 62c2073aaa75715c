"""The window itself: its menus, its tabs and its start."""
