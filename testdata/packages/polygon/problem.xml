<?xml version="1.0" encoding="utf-8"?>
<problem short-name="add-up">
    <names><name language="english" value="Add &amp; Up"/></names>
    <judging input-file="" output-file="">
        <testset name="tests">
            <time-limit>1500</time-limit>
            <memory-limit>67108864</memory-limit>
            <test-count>2</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
                <test method="manual" sample="true"/>
                <test method="generated" cmd="say 20 22"/>
            </tests>
        </testset>
    </judging>
    <files><executables><executable><source path="files/say.rs"/></executable></executables></files>
    <assets>
        <checker name="std::ncmp.cpp" type="testlib"/>
        <solutions><solution tag="main"><source path="solutions/sum.rs"/></solution></solutions>
    </assets>
</problem>
