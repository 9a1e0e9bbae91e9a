"""What a view is shown as: menus, board actions, the legend and the board in words."""
