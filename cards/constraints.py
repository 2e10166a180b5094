"""Has the database itself refuse to change or delete a card that was ever published."""

from typing import Any

from django.db.models import BaseConstraint


class FrozenOncePublished(BaseConstraint):
    """Triggers, declared as a constraint so that they are migrated with their model."""

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        return f"""
            CREATE OR REPLACE FUNCTION {self.name}() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                RAISE integrity_constraint_violation
                USING MESSAGE = 'A published card never changes: ' || OLD.key;
            END $$;
            CREATE TRIGGER {self.name} BEFORE UPDATE ON {model._meta.db_table} FOR EACH ROW
            WHEN (OLD.status <> 'draft' AND (
                NEW.status = 'draft'
                OR (NEW.game, NEW.key, NEW.kind, NEW.name, NEW.data)
                    IS DISTINCT FROM (OLD.game, OLD.key, OLD.kind, OLD.name, OLD.data)
            ))
            EXECUTE FUNCTION {self.name}();
            CREATE TRIGGER {self.name}_or_go BEFORE DELETE ON {model._meta.db_table} FOR EACH ROW
            WHEN (OLD.status <> 'draft')
            EXECUTE FUNCTION {self.name}()
        """

    def constraint_sql(self, model: Any, schema_editor: Any) -> Any:
        schema_editor.deferred_sql.append(self.create_sql(model, schema_editor))

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        return f"DROP FUNCTION {self.name} CASCADE"

    def validate(self, *args: Any, **kwargs: Any) -> None:
        """Only an update or a delete can break it, and one row alone does not show that."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FrozenOncePublished) and other.name == self.name
