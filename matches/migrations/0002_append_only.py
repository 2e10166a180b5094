"""Has the database refuse any change to the log. Django makes indexes last, so this comes apart."""

from django.db import migrations

FORBID = """
CREATE FUNCTION matches_entry_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The match log is append-only.' USING ERRCODE = 'restrict_violation';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON matches_entry
    FOR EACH STATEMENT EXECUTE FUNCTION matches_entry_refuse();
"""


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]
    operations = [
        migrations.RunSQL([FORBID], "DROP FUNCTION matches_entry_refuse CASCADE"),
        # Django adds this twin of the primary key. Every move would write it, for no reader.
        migrations.RunSQL("DROP INDEX matches_match_id_63e7b154_like", migrations.RunSQL.noop),
    ]
