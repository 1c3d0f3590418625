"""One module for each subcommand. They import the engine late, so that --help is instant."""
