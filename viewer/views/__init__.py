"""One module for each area of the viewer, with its own `urlpatterns`."""
