// GNU Backgammon's external-player protocol: a line in, and a line out.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "commands/service.hpp"

namespace nardy {

/// One client's requests. The service must outlive it.
class GnubgDialogue {
 public:
  /// gnubg does not send its rules for money play, so these hold unless a line names others.
  GnubgDialogue(const Service& service, bool jacoby, bool beavers)
      : service_(&service), jacoby_(jacoby), beavers_(beavers) {}

  /// Without its line end. None once the client takes its leave. Throws Error for a bad line.
  std::optional<std::string> reply(std::string_view line);

 private:
  const Service* service_;
  bool jacoby_;
  bool beavers_;
  bool debugs_ = false;
};

}  // namespace nardy
