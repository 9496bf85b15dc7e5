"""The Celery app. Jobs live in the database; a message only tells a worker to look."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
# Django's checks would load every view, which doubles a worker's memory.
os.environ["CELERY_SKIP_CHECKS"] = "yes"

SWEEP_SECONDS = 5

app = Celery("quizsite", include=["quizzes.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_transport_options=(
        # An upload wakes a worker, and must not hang on a Redis that is down or has stopped answering.
        {"socket_connect_timeout": 1, "socket_timeout": 3, "max_retries": 0}
        if settings.REDIS_URL
        else {"polling_interval": 0.05}
    ),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    task_publish_retry=False,
    # Heavy jobs run in processes of their own, so threads are enough to keep both lanes moving.
    worker_pool="threads",
    worker_concurrency=4,
    worker_prefetch_multiplier=0,
    # No task is acknowledged late, so this only spares the log a warning each time Redis goes away.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_enable_remote_control=bool(settings.REDIS_URL),
    beat_schedule={
        "sweep": {"task": "quizzes.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
    },
)
app.set_default()
