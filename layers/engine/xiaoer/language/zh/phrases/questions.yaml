invalid_value: >-
  抱歉，我没能识别{{ {'date': '这个日期（可以写成 2027-01-31）', 'integer': '这个数量', 'decimal': '这个数字', 'email': '这个邮箱', 'phone':
  '这个电话号码', 'time': '这个时间（可以写成 下午3点半）', 'name': '这个姓名', 'address': '这个地址（请写全）'}.get(type, '您的回答') }}。
need_yes_or_no: 需要您明确答复后我才能办理。
pick_more: 还有其他的吗？
nothing_to_choose: 抱歉，目前没有可选的项目。
too_late: 这一步已经办理，无法再修改。
noted: "已记下：{% for each in taken %}{{ each.title }}「{{ each.value }}」{{ '。' if loop.last else '，' }}{% endfor %}"
