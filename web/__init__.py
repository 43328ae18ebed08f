"""The page's scripts and styles, and what builds them: `bundle` for the package, and `build` for the static site."""
