FROM python:3.13-slim AS build
RUN python -m venv /opt/quizsite
WORKDIR /source
COPY requirements.lock ./
RUN /opt/quizsite/bin/pip install --no-cache-dir --require-hashes --requirement requirements.lock
COPY . ./
RUN /opt/quizsite/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home quizsite \
    && install --directory --owner quizsite --group quizsite --mode 700 /data /secrets
COPY --from=build /opt/quizsite /opt/quizsite
ENV PATH=/opt/quizsite/bin:$PATH PYTHONUNBUFFERED=1 QUIZSITE_DATA=/data HF_HOME=/data/models
USER 10001:10001
WORKDIR /data
EXPOSE 8000
CMD ["quizsite", "start", "--host", "0.0.0.0"]
