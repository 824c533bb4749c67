# `make check-wheel` runs the same build, install and serve commands.
FROM python:3.13-slim AS build
COPY . /source
RUN python -m pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.13-slim
COPY --from=build /wheels /wheels
RUN python -m pip install --no-cache-dir "$(echo /wheels/*.whl)[postgres]" \
    && useradd --uid 1000 --create-home grande \
    && install -d -o grande /data
USER grande
ENV EL_GRANDE_DATABASE_URL=sqlite:////data/el-grande.db PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["el-grande", "serve", "--host", "0.0.0.0", "--port", "8000"]
