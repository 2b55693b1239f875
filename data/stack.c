// For `suggest`; insight/stack.h explains the fields. Each source held a SKILL.md in a published
// revision of its repository. Whether it still does, or would pass the gate, is not known.
#include "insight/stack.h"

#define DOCKER_FILES \
    "file Dockerfile;file docker-compose.yml;file docker-compose.yaml;file compose.yaml"
#define WRITES_A_SERVER "dep @modelcontextprotocol/sdk;file server.json"

// clang-format off
const StackSignal STACK_SIGNALS[] = {
    {"nextjs", "Next.js", "dep next"},
    {"react", "React", "dep react"},
    {"playwright", "Playwright", "dep @playwright/test;dep playwright"},
    {"cypress", "Cypress", "dep cypress"},
    {"elasticsearch", "Elasticsearch", "dep @elastic/elasticsearch;py elasticsearch"},
    {"mcp", "Model Context Protocol", WRITES_A_SERVER ";file .mcp.json"},
    {"postgresql", "PostgreSQL", "in prisma/schema.prisma postgres;in Dockerfile postgres;in docker-compose.y*ml postgres;in compose.yaml postgres;py psycopg;py asyncpg"},
    {"fastapi", "FastAPI", "py fastapi"},
    {"pytest", "pytest", "py pytest"},
    {"jvm", "Java or Kotlin", "file build.gradle*;file pom.xml"},
    {"docker", "Docker", DOCKER_FILES},
    {"terraform", "Terraform", "file *.tf;file terraform"},
    {"github-actions", "GitHub Actions", "file .github/workflows/*.yml;file .github/workflows/*.yaml"},
    {"multi-agent", "Several coding agents", "instructions"},
    {"python", "Python", "file pyproject.toml;file requirements.txt"},
    {"django", "Django", "py django"},
    {"prisma", "Prisma", "dep prisma;dep @prisma/client;file prisma/schema.prisma"},
    {0},
};

const Suggestion SUGGESTIONS[] = {
    {"nextjs react", "vercel-labs/agent-skills/skills/react-best-practices", "Writing React and Next.js code that performs well", .name = "vercel-react-best-practices"},
    {"playwright", "anthropics/skills/skills/webapp-testing", "Testing a local web application with Playwright"},
    {"cypress", "wshobson/agents/plugins/developer-essentials/skills/e2e-testing-patterns", "Writing end-to-end tests that are not flaky"},
    {"elasticsearch", "elastic/agent-skills/skills/elasticsearch/elasticsearch-query-optimization", "Making slow Elasticsearch queries fast"},
    {"mcp multi-agent", NULL, "Letting the agent check and manage its own skills and servers", .name = "loadout"},
    {"mcp", "anthropics/skills/skills/mcp-builder", "Designing and building an MCP server", WRITES_A_SERVER},
    {"postgresql", "github/awesome-copilot/skills/postgresql-optimization", "Tuning PostgreSQL schemas and queries"},
    {"fastapi", "wshobson/agents/plugins/api-scaffolding/skills/fastapi-templates", "Laying out a FastAPI service"},
    {"pytest", "github/awesome-copilot/skills/pytest-coverage", "Finding and closing gaps in test coverage"},
    {"jvm", "github/awesome-copilot/skills/java-junit", "Writing JUnit tests"},
    {"jvm", "JetBrains/skills/gradle-kotlin-dsl-doctor", "Repairing Gradle builds written in Kotlin", "file build.gradle.kts"},
    {"docker", "github/awesome-copilot/skills/multi-stage-dockerfile", "Building small images in several stages"},
    {"terraform", "wshobson/agents/plugins/cloud-infrastructure/skills/terraform-module-library", "Writing reusable Terraform modules"},
    {"github-actions", "github/awesome-copilot/skills/github-actions-hardening", "Making workflows safe from injection and over-broad tokens"},
    {0},
};
// clang-format on
