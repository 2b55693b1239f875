// For `suggest`; ops/suggest_stack.h explains the fields. Each source held a SKILL.md in a
// published revision of its repository. Whether it still does, or would pass the gate, is not
// known.
#include "ops/suggest_stack.h"

// clang-format off
#define ANY(...) ((const StackTest[]){__VA_ARGS__, {0}})
#define DEPENDS(package) {.kind = STACK_DEPENDENCY, .subject = (package)}
#define HAS(pattern) {.kind = STACK_FILE, .subject = (pattern)}
#define MENTIONS(pattern, word) {.kind = STACK_MENTION, .subject = (pattern), .text = (word)}
#define PYTHON_USES(word) MENTIONS("pyproject.toml", word), MENTIONS("requirements.txt", word)
#define WRITES_A_SERVER DEPENDS("@modelcontextprotocol/sdk"), HAS("server.json")

const StackSignal STACK_SIGNALS[] = {
    {.id = "nextjs", .label = "Next.js", .tests = ANY(DEPENDS("next"))},
    {.id = "react", .label = "React", .tests = ANY(DEPENDS("react"))},
    {.id = "playwright", .label = "Playwright", .tests = ANY(DEPENDS("@playwright/test"), DEPENDS("playwright"))},
    {.id = "cypress", .label = "Cypress", .tests = ANY(DEPENDS("cypress"))},
    {.id = "elasticsearch", .label = "Elasticsearch", .tests = ANY(DEPENDS("@elastic/elasticsearch"), PYTHON_USES("elasticsearch"))},
    {.id = "mcp", .label = "Model Context Protocol", .tests = ANY(WRITES_A_SERVER, HAS(".mcp.json"))},
    {.id = "postgresql", .label = "PostgreSQL", .tests = ANY(MENTIONS("prisma/schema.prisma", "postgres"), MENTIONS("Dockerfile", "postgres"), MENTIONS("docker-compose.y*ml", "postgres"), MENTIONS("compose.yaml", "postgres"), PYTHON_USES("psycopg"), PYTHON_USES("asyncpg"))},
    {.id = "fastapi", .label = "FastAPI", .tests = ANY(PYTHON_USES("fastapi"))},
    {.id = "pytest", .label = "pytest", .tests = ANY(PYTHON_USES("pytest"))},
    {.id = "jvm", .label = "Java or Kotlin", .tests = ANY(HAS("build.gradle*"), HAS("pom.xml"))},
    {.id = "docker", .label = "Docker", .tests = ANY(HAS("Dockerfile"), HAS("docker-compose.yml"), HAS("docker-compose.yaml"), HAS("compose.yaml"))},
    {.id = "terraform", .label = "Terraform", .tests = ANY(HAS("*.tf"), {.kind = STACK_FOLDER, .subject = "terraform"})},
    {.id = "github-actions", .label = "GitHub Actions", .tests = ANY(HAS(".github/workflows/*.yml"), HAS(".github/workflows/*.yaml"))},
    {.id = "multi-agent", .label = "Several coding agents", .tests = ANY({.kind = STACK_INSTRUCTION_FILES})},
    {.id = "python", .label = "Python", .tests = ANY(HAS("pyproject.toml"), HAS("requirements.txt"))},
    {.id = "django", .label = "Django", .tests = ANY(PYTHON_USES("django"))},
    {.id = "prisma", .label = "Prisma", .tests = ANY(DEPENDS("prisma"), DEPENDS("@prisma/client"), HAS("prisma/schema.prisma"))},
    {0},
};

const Suggestion SUGGESTIONS[] = {
    {.signals = "nextjs react", .source = "vercel-labs/agent-skills/skills/react-best-practices",
     .problem = "Writing React and Next.js code that performs well", .name = "vercel-react-best-practices"},
    {.signals = "playwright", .source = "anthropics/skills/skills/webapp-testing",
     .problem = "Testing a local web application with Playwright"},
    {.signals = "cypress", .source = "wshobson/agents/plugins/developer-essentials/skills/e2e-testing-patterns",
     .problem = "Writing end-to-end tests that are not flaky"},
    {.signals = "elasticsearch", .source = "elastic/agent-skills/skills/elasticsearch/elasticsearch-query-optimization",
     .problem = "Making slow Elasticsearch queries fast"},
    {.signals = "mcp multi-agent",
     .problem = "Letting the agent check and manage its own skills and servers", .name = "loadout"},
    {.signals = "mcp", .source = "anthropics/skills/skills/mcp-builder",
     .problem = "Designing and building an MCP server", .needs = ANY(WRITES_A_SERVER)},
    {.signals = "postgresql", .source = "github/awesome-copilot/skills/postgresql-optimization",
     .problem = "Tuning PostgreSQL schemas and queries"},
    {.signals = "fastapi", .source = "wshobson/agents/plugins/api-scaffolding/skills/fastapi-templates",
     .problem = "Laying out a FastAPI service"},
    {.signals = "pytest", .source = "github/awesome-copilot/skills/pytest-coverage",
     .problem = "Finding and closing gaps in test coverage"},
    {.signals = "jvm", .source = "github/awesome-copilot/skills/java-junit",
     .problem = "Writing JUnit tests"},
    {.signals = "jvm", .source = "JetBrains/skills/gradle-kotlin-dsl-doctor",
     .problem = "Repairing Gradle builds written in Kotlin", .needs = ANY(HAS("build.gradle.kts"))},
    {.signals = "docker", .source = "github/awesome-copilot/skills/multi-stage-dockerfile",
     .problem = "Building small images in several stages"},
    {.signals = "terraform", .source = "wshobson/agents/plugins/cloud-infrastructure/skills/terraform-module-library",
     .problem = "Writing reusable Terraform modules"},
    {.signals = "github-actions", .source = "github/awesome-copilot/skills/github-actions-hardening",
     .problem = "Making workflows safe from injection and over-broad tokens"},
    {0},
};
// clang-format on
