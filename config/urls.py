"""Every address that the service answers."""

from django.contrib import admin
from django.urls import include, path
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from config import health
from matches import pages
from players.rest import admin_door

admin.site.site_header = admin.site.site_title = "Scorebook"

urlpatterns = [
    path("api/v1/", include("matches.api.urls")),
    path("", pages.client),
    path("readyz", health.Ready.as_view()),
    path("api/v1/", include("players.api.urls")),
    path("api/v1/", include("cards.api.urls")),
    path("api/v1/", include("matches.live.urls")),
    path("api/v1/", include("matches.replays.urls")),
    path("api/v1/openapi.json", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/v1/docs", xframe_options_deny(SpectacularSwaggerSplitView.as_view()), name="docs"),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/login/", admin_door.login),
    path("admin/", admin.site.urls),
]

handler400 = "players.rest.errors.bad_request"
handler404 = "players.rest.errors.not_found"
handler500 = "players.rest.errors.server_error"
