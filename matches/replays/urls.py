"""The routes for replays."""

from django.urls import path

from matches.replays import views

urlpatterns = [
    path("matches/<slug:id>/replay", views.File.as_view()),
    path("matches/<slug:id>/replay/match", views.Moment.as_view()),
    path("matches/<slug:id>/replay/events", views.PastEntries.as_view()),
    path("matches/<slug:id>/replay/scores", views.Scores.as_view()),
]
