// Makes one basic chart from the events of a run, which come in the order in which they happen.
#pragma once

#include "msg/building/document.h"

namespace taut::write {

class ChartBuilder {
 public:
  void add_instance(std::string name);

  msc::EventId act(msc::InstanceId instance, std::string_view name);
  // The message is lost unless it is received.
  msc::EventId send(msc::InstanceId instance, std::string_view message);
  msc::EventId receive(msc::InstanceId instance, msc::EventId sent);
  // A message that nobody has sent.
  msc::EventId find(msc::InstanceId instance, std::string_view message);
  // An absolute one.
  void set_time(msc::EventId event, Time time);

  msg::Document document(std::string name) &&;

 private:
  msc::EventId add(msc::Event::Kind kind, msc::InstanceId instance, std::string name);

  msc::Declarations declarations_;
  msc::Chart chart_;
  std::vector<std::uint32_t> lengths_;  // by instance
  std::size_t messages_ = 0;
};

}  // namespace taut::write
