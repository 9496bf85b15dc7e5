from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizzes.refusal import Refusal


class OperatorCommand(BaseCommand):
    """A refusal, or a file that cannot be used, ends it with a plain message."""

    requires_system_checks = ()

    def execute(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().execute(*arguments, **options)
        except Refusal as problem:
            raise CommandError(str(problem)) from None
        except OSError as problem:
            raise CommandError(f"{options.get('path') or problem.filename}: {problem.strerror}") from None

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
