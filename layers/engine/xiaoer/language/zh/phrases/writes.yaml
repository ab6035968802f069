action_failed: "{{ '抱歉，没有找到相关信息。' if error.code == 'not_found' else '抱歉，这次没有办成，请稍后再试。' }}"
checking: 正在核实办理结果，一有消息就告诉您，请不要重复提交。
still_checking: 您之前的请求还在核实中。
write_in_progress: 要等上一个请求核实清楚后，才能办理这一项。
write_done: 已经办好了。
write_unknown: 暂时无法核实您的请求是否办成，将由同事为您查证。
confirm_again: 为保险起见，请您再确认一次。
details_changed: 刚才确认的信息有变动，所以还没有办理。
recheck_failed: 暂时无法向店铺核对最新信息，还没有办理，请再试一次。
