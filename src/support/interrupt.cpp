#include "support/interrupt.hpp"

#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

#include "support/files.hpp"

namespace skybake {
namespace {

std::atomic<int> received_signal = 0;
sem_t signal_arrived;

/// Compiling a shader or encoding a huge picture cannot be broken off, so unwinding may come late.
void die_if_unwinding_is_slow() {
  using namespace std::chrono_literals;
  while (sem_wait(&signal_arrived) != 0) continue;
  std::this_thread::sleep_for(600ms);
  abandon_staging();
  std::raise(received_signal);
}

}  // namespace

void catch_interrupts() {
  sem_init(&signal_arrived, 0, 0);
  std::thread(die_if_unwinding_is_slow).detach();
  struct sigaction action = {};
  action.sa_handler = [](int signal) {
    received_signal = signal;
    sem_post(&signal_arrived);
  };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void throw_if_interrupted() {
  if (received_signal != 0) throw Interrupted(received_signal);
}

}  // namespace skybake
