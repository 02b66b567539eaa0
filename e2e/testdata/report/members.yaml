# A loyalty programme, described in Chinese, with tools that overlap and tools that declare no effect.
tools:
  - name: get_member_info
    description: 查询会员的基本资料，包括等级、积分和注册日期。
    annotations: &read {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        member_id: &member {type: string, description: 会员编号，印在会员卡的背面。}
      required: [member_id]

  - name: fetch_member_details
    description: 获取会员的详细资料，包括等级、积分和注册日期。
    annotations: *read
    inputSchema:
      type: object
      properties:
        member_id: *member
        language: {type: string, description: 返回内容所用的语言。}
      required: [member_id]

  - name: points_add
    description: 为会员增加积分。积分立即生效，并在十二个月后过期。
    inputSchema:
      type: object
      properties:
        member_id: *member
        points: {type: integer, description: 要增加的积分数量。}
        reason: {type: string, description: 增加积分的原因，会显示在会员的积分明细中。}
      required: [member_id, points]

  - name: coupon_send
    description: 向会员发送一张优惠券，并通过短信通知本人。
    inputSchema:
      type: object
      properties:
        member_id: *member
        percent: {type: integer, description: 折扣的百分比。}
        expires: {type: string, format: date, description: 优惠券的最后有效日期。}
      required: [member_id, percent]

  - name: search
    description: 按姓名或手机号码搜索会员。
    annotations: *read
    inputSchema:
      type: object
      properties:
        text: {type: string, description: 姓名或手机号码的一部分。}
