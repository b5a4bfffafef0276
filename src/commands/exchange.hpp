// One request, from its text to its reply. Every front end only carries these.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/table.hpp"

namespace nardy {

inline constexpr int kProtocolVersion = 1;

/// Gets each line of progress or partial results that the request asked for, and an empty one about
/// every 50 ms. It stops the work by answering false, and must not throw.
using Listener = std::function<bool(std::string_view line)>;

/// Whatever goes wrong ends it with an error reply.
class Exchange {
 public:
  /// Reads and checks a request, which names its command unless `name` does. The service must
  /// outlive it.
  Exchange(const Service& service, std::string_view text, std::string_view name = {});
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  /// Null if the request has none that is sound.
  [[nodiscard]] const Json& id() const { return id_; }
  [[nodiscard]] const Json& fields() const { return fields_; }
  [[nodiscard]] Pace pace() const { return pace_; }

  /// Empty if the request was refused as it was read.
  [[nodiscard]] std::string_view name() const { return command_ != nullptr ? command_->name : ""; }

  /// Gives a request other fields, before its work begins. Throws as a check of them does.
  void amend(Json fields);

  /// Any thread may call these. The work ends at its next heartbeat, with the error Stopped.
  void stop() { stopped_ = true; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Does one round of the work. The first only starts long work, and searches its contenders.
  void advance(const Listener& listener);
  void finish(const Listener& listener);

  [[nodiscard]] bool finished() const { return !reply_.empty(); }

  /// One line, without its end.
  [[nodiscard]] const std::string& reply() const { return reply_; }

  /// Null unless the reply is an error.
  [[nodiscard]] const Json& error() const { return error_; }

  /// Workers may share a rollout. Each starts the same request and plays shards of one's
  /// next_trials(). That one adds their sums, and calls advance() when it has no trials to share.
  [[nodiscard]] Shard next_trials() const;
  std::vector<std::int64_t> play(const Shard& shard);
  void add(std::span<const std::int64_t> sums, const Listener& listener);

  [[nodiscard]] const Service& service() const { return *service_; }

  /// Long work that has begun, or else nullptr.
  [[nodiscard]] Work* work() const { return work_.get(); }

  /// A line for this request, such as its "result" or its "progress".
  [[nodiscard]] std::string line(std::string_view kind, Json body) const;

 private:
  void read(std::string_view text, std::string_view name);
  void play_round(const Listener& listener);

  /// Throws Stopped if that is asked for.
  void tell(const Listener& listener, std::string_view news) const;

  /// The next line of progress, or an empty one if the request wants none.
  [[nodiscard]] std::string progress_line() const;

  /// Gives the news of a round that has been played.
  void report(const Listener& listener) const;

  /// To be called in a catch block.
  void fail();

  const Service* service_;
  const Command* command_ = nullptr;
  Json id_;
  Json fields_;
  Pace pace_ = Pace::kInstant;
  std::unique_ptr<Work> work_;
  std::string reply_;
  Json error_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace nardy
