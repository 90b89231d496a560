# A desk with PostgreSQL and Chroma. docs/deploy/installing.md has the steps.
services:
  desk:
    build: .
    ports:
      - 127.0.0.1:8000:8000
    env_file: .env
    environment:
      CITEDESK_PACK: /pack
      CITEDESK_HOME: /data
      HF_HOME: /models
      CITEDESK_DATABASE_URL: postgresql://citedesk@postgres/citedesk
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
      CITEDESK_CHROMA_URL: http://chroma:8000
    volumes:
      - ${PACK_FOLDER:-./knowledge_base/hr}:/pack:ro
      - data:/data
      - models:/models
    depends_on:
      postgres:
        condition: service_healthy
      chroma:
        condition: service_started
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: citedesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, citedesk]
      interval: 2s
      retries: 30
    restart: unless-stopped

  chroma:
    image: chromadb/chroma:1.5.9
    volumes:
      - chroma:/data
    restart: unless-stopped

volumes:
  data:
  models:
  postgres:
  chroma:
