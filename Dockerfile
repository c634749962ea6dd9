FROM node:26-slim AS frontend
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci --ignore-scripts
COPY frontend ./
RUN npm run build

FROM python:3.14-slim AS package
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml constraints.txt hatch_build.py README.md LICENSE ./
COPY migrations migrations
COPY backend backend
COPY --from=frontend /source/backend/ogive/web backend/ogive/web
RUN uv venv /opt/ogive \
    && uv pip install --python /opt/ogive --no-cache --compile-bytecode --constraints constraints.txt .

FROM python:3.14-slim
RUN useradd --uid 10001 --create-home ogive \
    && install --directory --owner ogive --mode 700 /home/ogive/data
COPY --from=package /opt/ogive /opt/ogive
ENV PATH=/opt/ogive/bin:$PATH \
    OGIVE_DATA_DIR=/home/ogive/data \
    NUMBA_CACHE_DIR=/home/ogive/.cache/numba \
    PYTENSOR_FLAGS=cxx=
USER 10001
WORKDIR /home/ogive
# Precompile, so that a new worker starts warm. On another CPU model it compiles again.
RUN python -c "from ogive.tasks.warm_up import compile_all_models; compile_all_models()"
EXPOSE 8000
CMD ["ogive", "serve", "--host", "0.0.0.0", "--port", "8000"]
