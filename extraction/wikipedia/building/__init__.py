"""From MediaWiki dumps to an index. Only `build_wikipedia` needs this package."""
