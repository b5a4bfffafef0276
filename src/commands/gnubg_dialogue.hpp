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

  /// A whole line, which says so if the request is bad. None once the client takes its leave.
  std::optional<std::string> reply(std::string_view line);

 private:
  std::optional<std::string> answer(std::string_view line);

  const Service* service_;
  bool jacoby_;
  bool beavers_;
  bool debugs_ = false;
};

}  // namespace nardy
