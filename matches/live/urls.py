"""The routes for streams."""

from django.urls import path

from matches.live import views

urlpatterns = [
    path("auth/stream-ticket", views.StreamTickets.as_view()),
    path("matches/<slug:id>/stream", views.MatchStream.as_view()),
    path("me/stream", views.Feed.as_view()),
]
