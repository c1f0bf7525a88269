# How each family of models is asked for a point. `families.Family` documents the fields.
# Names are matched from the top, so fine-tunes stand before the models that they were tuned from.

- name: gui-owl-1.5
  name_pattern: gui-owl-1[._]5
  architectures: [qwen3_vl, qwen3_vl_moe]
  resize: {factor: 32, min_area: 200704, max_area: 10035200}
  grid: 1000
  system_prompt: tool_call_json.txt
  answer: &tool_call |-
    <tool_call>
    {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [$x, $y]}}
    </tool_call>
  absent_answer: &tool_call_absent |-
    <tool_call>
    {"name": "computer_use", "arguments": {"action": "terminate", "status": "failure"}}
    </tool_call>

- name: mai-ui
  name_pattern: mai-ui
  architectures: [qwen3_vl, qwen3_vl_moe]
  resize: {factor: 32, min_area: 65536, max_area: 6553600}
  grid: 999
  system_prompt: mai_ui.txt
  image_first: false
  lead_in: "<grounding_think>I am to find this: $phrase</grounding_think>\n"
  answer: |-
    <answer>
    {"coordinate": [$x, $y]}
    </answer>
  max_reply_tokens: 2048

- name: holo2
  name_pattern: holo2
  architectures: [qwen3_vl, qwen3_vl_moe]
  resize: {factor: 32, min_area: 65536, max_area: 16777216}
  grid: 1000
  user_prompt: holo2.txt
  answer: '{"x": $x, "y": $y}'
  template_options: {thinking: false}

- name: holo1.5
  name_pattern: holo1[._]5
  architectures: [qwen2_5_vl]
  resize: {factor: 28, min_area: 3136, max_area: 1003520}
  grid: pixels
  user_prompt: holo1_5.txt
  answer: '{"action": "click_absolute", "x": $x, "y": $y}'

- name: ui-tars-1.5
  name_pattern: ui-tars-1[._]5
  architectures: [qwen2_5_vl]
  resize: {factor: 28, min_area: 78400, max_area: 12845056}
  grid: pixels
  user_prompt: ui_tars.txt
  answer: "Action: click(start_box='<|box_start|>($x,$y)<|box_end|>')"

- name: qwen3-vl
  name_pattern: qwen3-vl
  architectures: [qwen3_vl, qwen3_vl_moe]
  resize: {factor: 32, min_area: 65536, max_area: 16777216}
  grid: 1000
  system_prompt: tool_call_json.txt
  answer: *tool_call
  absent_answer: *tool_call_absent

- name: qwen3.5
  name_pattern: qwen3[._]5
  architectures: [qwen3_5, qwen3_5_moe]
  resize: {factor: 32, min_area: 65536, max_area: 16777216}
  grid: 1000
  system_prompt: tool_call_xml.txt
  answer: |-
    <tool_call>
    <function=computer_use>
    <parameter=action>
    left_click
    </parameter>
    <parameter=coordinate>
    [$x, $y]
    </parameter>
    </function>
    </tool_call>
  absent_answer: |-
    <tool_call>
    <function=computer_use>
    <parameter=action>
    terminate
    </parameter>
    <parameter=status>
    failure
    </parameter>
    </function>
    </tool_call>
  template_options: {enable_thinking: false}

- name: qwen2.5-vl
  name_pattern: qwen2[._]5-vl
  architectures: [qwen2_5_vl]
  resize: {factor: 28, min_area: 3136, max_area: 12845056}
  grid: pixels
  system_prompt: tool_call_json.txt
  answer: *tool_call
  absent_answer: *tool_call_absent

- name: smolvlm
  name_pattern: smolvlm-(256|500)m
  architectures: [idefics3]
  resize: {side: 512}
  grid: 1000
  user_prompt: smolvlm.txt
  answer: " ($x, $y)"
  absent_answer: " not found"
  end_of_turn: <end_of_utterance>
  max_reply_tokens: 24
  processor_options: {do_image_splitting: false}
