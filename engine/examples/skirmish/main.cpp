// Plays the game to its end, and saves it now and then. It then plays on from each save, and fails
// unless every one of them ends just as the unbroken game did.

#include <iostream>

#include "game.hpp"

namespace skirmish {
namespace {

constexpr std::uint64_t kTicksBetweenSaves = 200;
constexpr std::uint64_t kMostTicks = 10'000;

bool ends_alike(const SavedGame& saved, const Game& unbroken) {
  hullwalk::Result<Game> game = Game::load(saved);
  if (!game) {
    std::cerr << hullwalk::describe(game.error()) << '\n';
    return false;
  }
  while (game->ticks() < unbroken.ticks()) game->tick();
  return game->hash() == unbroken.hash();
}

bool play() {
  Game game = Game::start();
  std::vector<SavedGame> saves;
  while (!game.is_won() && game.ticks() < kMostTicks) {
    if (game.ticks() % kTicksBetweenSaves == 0) saves.push_back(game.save());
    game.tick();
  }
  std::size_t alike = 0;
  for (const SavedGame& saved : saves) alike += ends_alike(saved, game) ? 1U : 0U;

  const Ledger& ledger = game.ledger();
  std::cout << "ticks: " << game.ticks() << "\ntrees felled: " << ledger.trees_felled
            << "\nbuildings: " << ledger.buildings_done << "\nsoldiers: " << ledger.soldiers_trained
            << "\nraiders slain: " << ledger.raiders_slain
            << "\norders given up: " << ledger.orders_given_up
            << "\nsaves that end alike: " << alike << " of " << saves.size() << '\n';
  return game.is_won() && ledger.orders_given_up == 0 && alike == saves.size();
}

}  // namespace
}  // namespace skirmish

int main() { return skirmish::play() ? 0 : 1; }
