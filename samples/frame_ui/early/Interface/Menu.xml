<?xml version="1.0" encoding="utf-8"?>
<UiLayout>
  <Frame name="Menu" parent="TopFrame" renderer="DefaultRenderer" style="Backdrop">
    <Area><Anchor point="LEFT" /><Anchor point="RIGHT" /><Anchor point="TOP" /><Anchor point="BOTTOM" /></Area>
    <Frame name="Status" renderer="DefaultRenderer" style="Heading" text="Ember Reach">
      <Area>
        <Position><AbsDimension y="220" /></Position>
        <Size><AbsDimension x="800" y="80" /></Size>
        <Anchor point="H_CENTER" />
      </Area>
    </Frame>
    <Frame name="LoginButton" type="Button" renderer="ButtonRenderer" style="MenuButton" text="Log in">
      <Area>
        <Position><AbsDimension y="380" /></Position>
        <Size><AbsDimension x="280" y="64" /></Size>
        <Anchor point="H_CENTER" />
      </Area>
      <Scripts>
        <OnClick>return function() LoginRequest("guest", "") Status:SetText("Connecting...") end</OnClick>
      </Scripts>
    </Frame>
  </Frame>
</UiLayout>
