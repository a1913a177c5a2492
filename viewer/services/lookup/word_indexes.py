"""The databases' own indexes of words, which no model can declare."""

from typing import Any

from django.db import connections
from django.db.backends.utils import CursorWrapper

# Name, table, key, column and further options.
_FTS_TABLES = (
    ("viewer_search", "viewer_documenttext", "document_id", "terms", ""),
    ("viewer_term_search", "viewer_term", "id", "folded", ", prefix='1 2'"),
)
_PLAIN_INDEX = {
    # PostgreSQL would refuse a very long title here.
    "sqlite": """CREATE INDEX IF NOT EXISTS viewer_search_names
        ON viewer_document (collection_id, kind, learning_object_id, position, title, path)""",
    "postgresql": """CREATE INDEX IF NOT EXISTS viewer_search
        ON viewer_documenttext USING gin (string_to_array(terms, ' '))""",
}


def create_indexes(using: str, **signal: Any) -> None:
    """Run after every migration. From then on the database keeps them up to date itself."""
    connection = connections[using]
    with connection.cursor() as cursor:
        cursor.execute(_PLAIN_INDEX[connection.vendor])
        if connection.vendor == "sqlite":
            existing = connection.introspection.table_names(cursor)
            for name, table, key, column, options in _FTS_TABLES:
                if name not in existing:
                    cursor.execute(
                        f"""CREATE VIRTUAL TABLE {name} USING fts5({column}, content={table},
                        content_rowid={key}, tokenize=ascii, detail=none, columnsize=0{options})"""
                    )
                    cursor.execute(f"INSERT INTO {name}({name}) VALUES ('rebuild')")
                _create_triggers(cursor, name, table, key, column)


def _create_triggers(cursor: CursorWrapper, name: str, table: str, key: str, column: str) -> None:
    add = f"INSERT INTO {name}(rowid, {column}) VALUES (new.{key}, new.{column});"
    remove = (
        f"INSERT INTO {name}({name}, rowid, {column}) VALUES ('delete', old.{key}, old.{column});"
    )
    for event, sql in {"insert": add, "delete": remove, "update": remove + add}.items():
        cursor.execute(
            f"CREATE TRIGGER IF NOT EXISTS {name}_{event} AFTER {event} ON {table} BEGIN {sql} END"
        )
