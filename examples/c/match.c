// Plays a match against level 3 and prints its review, through nardy_command alone.
//
//   match 'XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10'
//
// A real program would use a JSON library. This one only copies values from reply to request.
#include <nardy.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each of these returns memory for the caller to free.

static char* format(const char* pattern, ...) {
  va_list values;
  va_start(values, pattern);
  const size_t size = (size_t)vsnprintf(NULL, 0, pattern, values) + 1;
  va_end(values);
  char* text = malloc(size);
  if (text == NULL) abort();
  va_start(values, pattern);
  vsnprintf(text, size, pattern, values);
  va_end(values);
  return text;
}

// The JSON that follows the first `key`, such as "\"state\":".
static char* value_of(const char* json, const char* key) {
  const char* const begin = strstr(json, key) + strlen(key);
  const char* end = begin;
  for (int depth = 0, quoted = 0; quoted || depth > 0 || !strchr(",}", *end); ++end) {
    if (*end == '\\')
      ++end;
    else if (*end == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (*end == '{' || *end == '[') - (*end == '}' || *end == ']');
  }
  return format("%.*s", (int)(end - begin), begin);
}

// Frees the request. The reply is good until the next one.
static const char* ask(char* request) {
  const char* reply = nardy_command(request, NULL, NULL);
  free(request);
  if (strstr(reply, "\"error\":{") != NULL) {
    fprintf(stderr, "match: %s\n", value_of(reply, "\"message\":"));
    exit(1);
  }
  return reply;
}

// Our own player makes the first legal move. Put yours here.
static char* our_play(const char* table) {
  char *position = value_of(table, "\"position\":"), *dice = value_of(table, "\"dice\":");
  const char* moves =
      ask(format("{\"command\":\"moves\",\"position\":%s,\"dice\":%s}", position, dice));
  char *move = value_of(moves, "\"move\":"), *action = format("\"play\",\"move\":%s", move);
  free(position), free(dice), free(move);
  return action;
}

static char* next_action(const char* table) {
  if (strstr(table, "\"over\":true")) return format("\"next_game\"");
  if (!strstr(table, "\"to_act\":0")) return format("\"engine\",\"level\":3");
  if (strstr(table, "\"actions\":[\"take\"")) return format("\"take\"");
  return strstr(table, "\"actions\":[\"roll\"") ? format("\"roll\"") : our_play(table);
}

int main(int count, char** arguments) {
  if (count != 2 || strpbrk(arguments[1], "\"\\")) return fputs("usage: match XGID\n", stderr), 2;
  char* terms = format("{\"position\":\"%s\",\"players\":[\"C\",\"level 3\"]}", arguments[1]);
  const char* reply = ask(format("{\"command\":\"game\",\"new\":%s}", terms));
  const char* end = strstr(reply, "\"length\":0") ? "\"over\":true" : "\"match_over\":true";

  // The state is all that an action needs, and the log gives the record at the end.
  char *state = value_of(reply, "\"state\":"), *log = format("");
  reply = ask(format("{\"command\":\"game\",\"state\":%s}", state));
  while (!strstr(reply, end)) {
    char* action = next_action(reply);
    reply = ask(format("{\"command\":\"game\",\"state\":%s,\"action\":%s}", state, action));
    char* entries = value_of(reply, "\"log\":");
    char* longer = format("%s%s%.*s", log, *log ? "," : "", (int)strlen(entries) - 2, entries + 1);
    free(action), free(entries), free(log), free(state);
    log = longer, state = value_of(reply, "\"state\":");
  }
  reply = ask(format("{\"command\":\"game\",\"new\":%s,\"log\":[%s]}", terms, log));
  char* record = value_of(reply, "\"record\":");
  reply =
      ask(format("{\"command\":\"review\",\"record\":%s,\"depth\":1,\"summary\":true}", record));
  char* summary = value_of(reply, "\"summary\":");
  for (const char* at = summary + 1; at[1] != '\0'; ++at) {
    putchar(*at != '\\' ? *at : *++at == 'n' ? '\n' : *at);
  }
  putchar('\n');
  free(terms), free(state), free(log), free(record), free(summary);
  return 0;
}
