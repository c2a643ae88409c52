"""The commands, free of any platform. `table.COMMANDS` lists them."""
