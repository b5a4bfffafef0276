// The first two turns of a rollout, which its trials share.
//
// They have only 21 + 441 plays between them, however many trials there are. So each is chosen
// once, and the luck of both turns is known in full for less than an estimate of it would cost.
#pragma once

#include <array>
#include <list>
#include <memory>

#include "rollout/job.hpp"
#include "rollout/roll_set.hpp"
#include "search/chooser.hpp"

namespace nardy {

/// The judge's play of every roll of a turn.
struct SharedTurn {
  /// To the side that rolls.
  struct Worth {
    Chances chances;
    double value = 0;
  };

  struct Roll {
    Play play;
    Chances judged;  ///< After the play, for the opponent.
    Worth worth;     ///< With a look at the replies, if there are any.
    std::unique_ptr<SharedTurn> reply;
  };

  CubeInfo stakes;  ///< It does not hold for a trial that turns the cube first.
  std::array<Roll, kRollCount> rolls;
  Worth usual;  ///< The mean over the rolls that may come.
};

/// One thread's own. What it remembers changes no result.
class FirstTurns {
 public:
  FirstTurns(const Job& job, Chooser& judge) : job_(&job), judge_(&judge) {}

  /// The first turn of the trials that begin here. Valid until forget_unused().
  const SharedTurn& from(const Node& node);

  /// Drops the starts that nobody has asked for since the last call.
  void forget_unused();

 private:
  struct Start {
    Board board;
    SharedTurn turn;
    bool is_used;
  };

  SharedTurn played(const Node& node, RollSet rolls, bool with_replies);

  const Job* job_;
  Chooser* judge_;
  std::list<Start> starts_;
};

}  // namespace nardy
