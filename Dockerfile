FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
# By name, so that .env and databases never enter the image.
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY bot bot
COPY engine engine
COPY migrations migrations
COPY renders renders
RUN UV_PROJECT_ENVIRONMENT=/opt/flagpost uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.15-slim
RUN useradd --system flagpost && install -d -o flagpost -m 700 /data
COPY --from=build /opt/flagpost /opt/flagpost
ENV PATH=/opt/flagpost/bin:$PATH FLAGPOST_DB=/data/flagpost.db
# Only with FLAGPOST_PUBLIC_URL. A published port cannot reach the container's loopback interface.
ENV FLAGPOST_WEB_HOST=0.0.0.0
USER flagpost
WORKDIR /data
VOLUME /data
ENTRYPOINT ["flagpost"]
CMD ["run"]
