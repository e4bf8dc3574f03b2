FROM python:3.12-slim

RUN useradd --create-home --uid 10001 sightscreen \
    && install --directory --owner sightscreen /data /media/sightscreen /models

COPY pyproject.toml constraints.txt README.md /source/
COPY app /source/app
COPY workers /source/workers
COPY migrations /source/migrations
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source

ENV SIGHTSCREEN_HOME=/data \
    SIGHTSCREEN_MEDIA=/media/sightscreen \
    SIGHTSCREEN_MODELS=/models \
    HF_HOME=/models/huggingface
USER sightscreen
WORKDIR /data
VOLUME ["/data", "/media/sightscreen", "/models"]
EXPOSE 8000

HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["sightscreen"]
CMD ["serve", "--host", "0.0.0.0"]
