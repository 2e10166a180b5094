import pytest
from django.contrib import admin
from django.urls import reverse

from players.models import Player


@pytest.mark.parametrize("path", ["password", "player__password", "user__password"])
def test_no_list_in_the_admin_can_be_filtered_by_a_passwords_hash(client, db, path):
    client.force_login(Player.objects.create_superuser("admin", "password"))
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert client.get(url, {f"{path}__startswith": "pbkdf2"}).status_code in (302, 400), url
    assert client.get("/admin/players/player/", {"is_staff__exact": 1}).status_code == 200
