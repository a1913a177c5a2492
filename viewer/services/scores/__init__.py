"""From one document's counts to the summary's tables, charts and verdict."""
