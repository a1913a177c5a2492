"""`field__among=keys`: like `__in`, but the same single query for any number of keys, or none."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.sql.compiler import SQLCompiler

_ELEMENTS = {
    "sqlite": "IN (SELECT value FROM json_each(%s))",
    "postgresql": "= ANY(%s::bigint[])",
}


@models.IntegerField.register_lookup
@models.ForeignKey.register_lookup
class Among(models.Lookup):
    """The keys are one parameter, so no limit on parameters applies and none is compiled."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        keys = list(self.rhs)
        packed = json.dumps(keys) if connection.vendor == "sqlite" else keys
        return f"{column} {_ELEMENTS[connection.vendor]}", (*parameters, packed)
