<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <!-- This translation is model-written. -->
  <context>
    <name>wvstudio</name>
    <message>
      <source>% of training</source>
      <translation>训练进度（%）</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Train</source>
      <translation>训练(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>(baseline)</source>
      <translation>（基准）</translation>
    </message>
    <message>
      <source>--against needs a word to follow. Give one, or leave it out.</source>
      <translation>--against 需要一个要追踪的词。请给出这个词，或去掉该选项。</translation>
    </message>
    <message>
      <source>--split and --baseline need a word to follow. Give one, or leave them out.</source>
      <translation>--split 和 --baseline 需要一个要追踪的词。请给出一个词，或去掉它们。</translation>
    </message>
    <message>
      <source>--svd counts fresh vectors, and uses no run. Leave out one of the two.</source>
      <translation>--svd 会重新计算向量，不使用训练记录。请去掉其中一项。</translation>
    </message>
    <message>
      <source>--top is for ranking all words. Leave out either it or the word.</source>
      <translation>--top 用于给所有词排序。请去掉它，或去掉那个词。</translation>
    </message>
    <message>
      <source>1 only in the row of “{word}”</source>
      <translation>只有“{word}”所在的行为 1</translation>
    </message>
    <message>
      <source>15 short sentences, few enough to check every probability by hand.</source>
      <translation>15 个短句，少到可以手算每一个概率。</translation>
    </message>
    <message>
      <source>30,000 generated sentences, in which clusters and analogies appear within seconds.</source>
      <translation>30,000 个生成的句子，几秒钟内就能看到聚类和类比。</translation>
    </message>
    <message>
      <source>300 generated sentences, a fifth of them held out.</source>
      <translation>300 个生成的句子，其中五分之一留出。</translation>
    </message>
    <message>
      <source>A cluster needs Dask. Install wvstudio with its “cluster” extra, or leave the address out.</source>
      <translation>使用集群需要 Dask。请在安装 wvstudio 时加上可选组件“cluster”，或者不填地址。</translation>
    </message>
    <message>
      <source>A command was cut short, and left work that is not in this project yet: {names}.</source>
      <translation>有一条命令中途被打断，留下了尚未存入本项目的成果：{names}。</translation>
    </message>
    <message>
      <source>A concept to score each document on: words, phrases, wildcards or a saved list</source>
      <translation>用来给每个文档打分的概念：词、短语、通配符或已保存的词单</translation>
    </message>
    <message>
      <source>A course, from counting words to attention.</source>
      <translation>一门从词的计数讲到注意力的课程。</translation>
    </message>
    <message>
      <source>A document gets the row in which these columns match.</source>
      <translation>每篇文档取用这些列的值与它都一致的那一行。</translation>
    </message>
    <message>
      <source>A dot for each use. Like uses lie together, by PCA.</source>
      <translation>每个点是一个用例。经 PCA 投影，相似的用例靠在一起。</translation>
    </message>
    <message>
      <source>A fifth of the text was held out for this.</source>
      <translation>为此留出了五分之一的文本。</translation>
    </message>
    <message>
      <source>A flat shadow of the vectors, which keeps directions</source>
      <translation>向量在平面上的投影，方向关系保持不变</translation>
    </message>
    <message>
      <source>A formula cannot hold a measure. Put it after the closing $.</source>
      <translation>公式里不能写量。请把它放在结尾的 $ 之后。</translation>
    </message>
    <message>
      <source>A fresh repeat falls between Low and High nine times in ten.</source>
      <translation>再重复一次，结果有 90% 的可能落在下限与上限之间。</translation>
    </message>
    <message>
      <source>A group needs {count} uses for its dots.</source>
      <translation>一组至少有 {count} 个用例才会画出。</translation>
    </message>
    <message>
      <source>A join needs a table to take columns from.</source>
      <translation>要匹配，需先指定提供列的表格。</translation>
    </message>
    <message>
      <source>A label needs a column and a value, as in bloc=West.</source>
      <translation>标签需要列名和值，例如 bloc=West。</translation>
    </message>
    <message>
      <source>A lesson begins with one “# Title”, and each question with “## ”.</source>
      <translation>课程文件以唯一的“# 标题”开头，每道题以“## ”开头。</translation>
    </message>
    <message>
      <source>A lesson cannot set “{name}”.</source>
      <translation>课程文件不能设置“{name}”。</translation>
    </message>
    <message>
      <source>A lesson cannot start a download. Write “offer: pretrained”, and students may choose it.</source>
      <translation>课程文件不能发起下载。请写“offer: pretrained”，由学生自己选择。</translation>
    </message>
    <message>
      <source>A lesson's runs train on its whole text, from random vectors.</source>
      <translation>课程中的训练记录总是从随机向量开始，在整段文本上训练。</translation>
    </message>
    <message>
      <source>A line for each {column}</source>
      <translation>每个 {column} 画一条线</translation>
    </message>
    <message>
      <source>A made-up village (Chinese)</source>
      <translation>虚构村庄（中文）</translation>
    </message>
    <message>
      <source>A made-up village (English)</source>
      <translation>虚构村庄（英文）</translation>
    </message>
    <message>
      <source>A made-up world (synthetic)</source>
      <translation>虚构世界（合成文本）</translation>
    </message>
    <message>
      <source>A measure or a formula is unfinished. Write them as in {example}.</source>
      <translation>有一个量或公式没有写完整。写法如 {example}。</translation>
    </message>
    <message>
      <source>A mixture needs an NPLM or transformer run, and an n-gram run. Train both, and tick them.</source>
      <translation>混合需要一个 NPLM 或 Transformer，以及一个 n 元模型。请把两者都训练好并勾选。</translation>
    </message>
    <message>
      <source>A model for vectors needs a pretrained model beside it, such as “auto”.</source>
      <translation>指定向量模型时，还需要同时指定预训练模型，例如“auto”。</translation>
    </message>
    <message>
      <source>A model is being downloaded. Wait for it, or cancel it.</source>
      <translation>正在下载一个模型。请等它完成，或取消下载。</translation>
    </message>
    <message>
      <source>A model is downloaded once and kept. Your text never leaves this computer.</source>
      <translation>模型只下载一次，之后会保留。你的文本不会离开这台计算机。</translation>
    </message>
    <message>
      <source>A model that has read a great deal of other text. It learns nothing from this one.</source>
      <translation>读过大量其他文本的模型。它不从这份文本学习。</translation>
    </message>
    <message>
      <source>A name for this list of words:</source>
      <translation>这个词单的名称：</translation>
    </message>
    <message>
      <source>A name must be one short line of text.</source>
      <translation>名称必须是一行简短的文字。</translation>
    </message>
    <message>
      <source>A new name for {run}:</source>
      <translation>{run} 的新名称：</translation>
    </message>
    <message>
      <source>A pane shows beside a question. Add one, with “## ”.</source>
      <translation>面板要配合题目才会显示。请用“## ”添加一道题。</translation>
    </message>
    <message>
      <source>A pretrained model cannot be retrained. Choose another run to check.</source>
      <translation>预训练模型不能重新训练。请选择其他训练记录来检验。</translation>
    </message>
    <message>
      <source>A pretrained model may have read this text before, which would flatter the runs that use it.</source>
      <translation>预训练模型可能早已读过这份文本，使用它的训练记录因此可能得分偏高。</translation>
    </message>
    <message>
      <source>A pretrained model reads up to {most:,} passages for a search, and there are {count:,}. Select fewer documents, or search with the text's own vectors.</source>
      <translation>预训练模型为一次检索最多读取 {most:,} 个段落，而这里有 {count:,} 个。请少选一些文档，或用文本自己的向量检索。</translation>
    </message>
    <message>
      <source>A question needs just one of these: “answer:”, with or without options; options with “if:”; options with one [x]; or “goal:”.</source>
      <translation>每道题必须恰好采用一种形式：“answer:”（可带选项）；带“if:”的选项；有一个 [x] 的选项；或“goal:”。</translation>
    </message>
    <message>
      <source>A real sentence</source>
      <translation>真实的句子</translation>
    </message>
    <message>
      <source>A row that was read gets its part of ∇x, once for each time.</source>
      <translation>被读到的行每读一次就得到 ∇x 中对应的那一段。</translation>
    </message>
    <message>
      <source>A row that was read gets its ∇u, once for each time. The others get none.</source>
      <translation>被读到的行每读一次就得到一份 ∇u，其余的行没有梯度。</translation>
    </message>
    <message>
      <source>A run is used only for a score. Give one, or leave the run out.</source>
      <translation>只有打分才用到训练记录。请给出要打分的概念，或不指定训练记录。</translation>
    </message>
    <message>
      <source>A sampled softmax, with 512 samples for example, is far faster than the full one.</source>
      <translation>采样 softmax（例如 512 个样本）比完整 softmax 快得多。</translation>
    </message>
    <message>
      <source>A score for every word, b + C h</source>
      <translation>每个词的分数 b + C h</translation>
    </message>
    <message>
      <source>A score for every word, {sum}</source>
      <translation>每个词的分数：{sum}</translation>
    </message>
    <message>
      <source>A score is how well a key matches the query</source>
      <translation>分数是键与查询的匹配程度</translation>
    </message>
    <message>
      <source>A score is how well a key matches the query, plus B for the word's distance</source>
      <translation>分数等于键与查询的匹配程度，加上该词的距离所对应的 B</translation>
    </message>
    <message>
      <source>A second column, with a line for each of its values</source>
      <translation>再选一列，为它的每个值各画一条线</translation>
    </message>
    <message>
      <source>A second setting</source>
      <translation>第二项设置</translation>
    </message>
    <message>
      <source>A second word</source>
      <translation>第二个词</translation>
    </message>
    <message>
      <source>A selection is of the project's documents, and a separate text has none of them. Leave it out.</source>
      <translation>选择条件只适用于项目中的文档，不适用于另外的文本。请去掉选择条件。</translation>
    </message>
    <message>
      <source>A sentence</source>
      <translation>一个句子</translation>
    </message>
    <message>
      <source>A sentence with a blank, written as ___</source>
      <translation>带空位的句子，空位写作 ___</translation>
    </message>
    <message>
      <source>A small n reads too little: that is bias. A large n learns the chance details of its text: that is variance. Held-out perplexity is lowest at n = {order}.</source>
      <translation>n 太小，读到的信息不够，这是偏差；n 太大，会记住文本里偶然的细节，这是方差。留出困惑度在 n = {order} 时最低。</translation>
    </message>
    <message>
      <source>A state to reach needs “goal:”, “press:”, and “untrained:” under the title.</source>
      <translation>动手题需要“goal:”和“press:”，标题下还要有“untrained:”。</translation>
    </message>
    <message>
      <source>A sweep cannot use a pretrained model. Sweep without one, and then add it to a run with the best settings.</source>
      <translation>参数扫描不能使用预训练模型。请先不带它扫描，再用最好的设置训练时添加它。</translation>
    </message>
    <message>
      <source>A sweep's runs do not start from other vectors.</source>
      <translation>参数扫描中的训练不会从其他向量开始。</translation>
    </message>
    <message>
      <source>A table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>A table that describes the documents</source>
      <translation>描述各文档的表格</translation>
    </message>
    <message>
      <source>A test file has two words and a similarity score on each line, or the four words of an analogy.</source>
      <translation>测试文件的每一行是两个词加一个相似度分数，或一道类比题的四个词。</translation>
    </message>
    <message>
      <source>A tick keeps a word whole. Untick what is no name, or unfold a name and tick a longer word that should not have been split.</source>
      <translation>打勾的词不会被切开。不是人名的，请取消勾选；不该切开的长词，请展开人名后勾选。</translation>
    </message>
    <message>
      <source>A transformer cannot learn in one dimension, since its norm turns a single number into 0. Choose more dimensions, such as 8.</source>
      <translation>Transformer 在一维下无法学习，因为归一化会把单个数变成 0。请选择更多的维数，例如 8。</translation>
    </message>
    <message>
      <source>A value is NaN or infinite.</source>
      <translation>有一个值是 NaN 或无穷大。</translation>
    </message>
    <message>
      <source>A value is NaN, infinite or not a number.</source>
      <translation>有一个值是 NaN、无穷大或不是数字。</translation>
    </message>
    <message>
      <source>A value, or several with commas. * stands for any letters</source>
      <translation>一个值，或用逗号分隔的多个值。* 代表任意字符</translation>
    </message>
    <message>
      <source>A word or a phrase</source>
      <translation>一个词或短语</translation>
    </message>
    <message>
      <source>A word seen fewer times than this is unknown to the models.</source>
      <translation>出现次数少于此值的词，对模型来说是未知词。</translation>
    </message>
    <message>
      <source>A word's error × h, and for a word that was read, the error carried back to it.</source>
      <translation>该词的误差 × h；作为输入的词还要加上反向传给它的误差。</translation>
    </message>
    <message>
      <source>A word, a phrase or a saved list. * stands for any letters, and commas join several into one</source>
      <translation>词、短语或已保存的词单。* 代表任意字符，用逗号隔开的几个词合并计数</translation>
    </message>
    <message>
      <source>A worker process was ended, perhaps for lack of memory. Try again with less.</source>
      <translation>一个工作进程被终止了，可能是内存不足。请减小规模后再试。</translation>
    </message>
    <message>
      <source>A: one end of the axis, or a list's name</source>
      <translation>A：轴的一端，或词单的名称</translation>
    </message>
    <message>
      <source>ARPA can hold only a count model. Train an n-gram model, and choose it.</source>
      <translation>ARPA 只能保存计数模型。请训练一个 n 元模型并选中它。</translation>
    </message>
    <message>
      <source>About</source>
      <translation>关于</translation>
    </message>
    <message>
      <source>About what</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>About {share:.0%} of {file} repeats the training text, so the models will score better on it than on new text.</source>
      <translation>{file} 约有 {share:.0%} 与训练文本重复，因此模型在它上面的得分会好于在新文本上的得分。</translation>
    </message>
    <message>
      <source>Adagrad</source>
      <translation>Adagrad</translation>
    </message>
    <message>
      <source>Add a pretrained model</source>
      <translation>添加预训练模型</translation>
    </message>
    <message>
      <source>Add a test set…</source>
      <translation>添加测试集…</translation>
    </message>
    <message>
      <source>Add k</source>
      <translation>加 k</translation>
    </message>
    <message>
      <source>Add the columns</source>
      <translation>添加这些列</translation>
    </message>
    <message>
      <source>Add to the report</source>
      <translation>加入报告</translation>
    </message>
    <message>
      <source>Add what a pretrained model knows: “auto” for the text's language, a name on Hugging Face, or a folder.</source>
      <translation>加入预训练模型的知识：填“auto”按文本的语言选择，也可以填 Hugging Face 上的名称或一个文件夹。</translation>
    </message>
    <message>
      <source>Add-k smoothing adds {k:g} to every count.</source>
      <translation>加 k 平滑给每个计数加上 {k:g}。</translation>
    </message>
    <message>
      <source>Added count k</source>
      <translation>附加计数 k</translation>
    </message>
    <message>
      <source>After</source>
      <translation>后文</translation>
    </message>
    <message>
      <source>After reading, the documents were given their columns by:</source>
      <translation>读取之后，文档的列由以下命令生成：</translation>
    </message>
    <message>
      <source>All become &lt;num&gt;</source>
      <translation>全部换成 &lt;num&gt;</translation>
    </message>
    <message>
      <source>All documents</source>
      <translation>全部文档</translation>
    </message>
    <message>
      <source>All figures are from retraining on those documents alone.</source>
      <translation>所有数字都来自仅用这些文档的重新训练。</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>全部课程</translation>
    </message>
    <message>
      <source>All runs fill the same {count:,} blanks of {text}. The loss is the mean −log P of the true word, and lower is better.</source>
      <translation>所有模型都填{text}中相同的 {count:,} 个空位。损失是原词的 −log P 的平均值，越低越好。</translation>
    </message>
    <message>
      <source>All words</source>
      <translation>全部词语</translation>
    </message>
    <message>
      <source>All {count:,} documents</source>
      <translation>全部 {count:,} 篇文档</translation>
    </message>
    <message>
      <source>All, from first to last</source>
      <translation>全部（从最早到最晚）</translation>
    </message>
    <message>
      <source>Also connect the word vectors straight to the scores.</source>
      <translation>同时把词向量直接连到分数。</translation>
    </message>
    <message>
      <source>Among its neighbours</source>
      <translation>在近邻之间</translation>
    </message>
    <message>
      <source>An ARPA file holds no vectors. Leave out the kind of vectors.</source>
      <translation>ARPA 文件不含向量。请不要指定向量的种类。</translation>
    </message>
    <message>
      <source>An encoding needs a text to read. Give one, or leave it out.</source>
      <translation>指定编码需要有要读取的文本。请给出文本，或去掉编码。</translation>
    </message>
    <message>
      <source>An estimate, corrected for sampling.</source>
      <translation>这是经过采样校正的估计值。</translation>
    </message>
    <message>
      <source>Another</source>
      <translation>换一句</translation>
    </message>
    <message>
      <source>Another pretrained model, for the vectors of words and passages alone.</source>
      <translation>另一个预训练模型，只用于词向量和段落向量。</translation>
    </message>
    <message>
      <source>Another program had changed this project. Its work and yours are both kept.</source>
      <translation>另一个程序改动过这个项目。它的成果和你的都已保留。</translation>
    </message>
    <message>
      <source>Another program is still saving {file}. Try again when it is done.</source>
      <translation>另一个程序仍在保存 {file}。请等它完成后再试。</translation>
    </message>
    <message>
      <source>Another run's vectors, such as a CBOW part's, can sort the uses without it.</source>
      <translation>改用其他训练记录的词向量，例如 CBOW 组成部分的，不需要该模型也能划分义项。</translation>
    </message>
    <message>
      <source>Another sentence</source>
      <translation>另一个句子</translation>
    </message>
    <message>
      <source>Answer sheet</source>
      <translation>答题卡</translation>
    </message>
    <message>
      <source>Answer sheet…</source>
      <translation>答题卡…</translation>
    </message>
    <message>
      <source>Answers</source>
      <translation>回答</translation>
    </message>
    <message>
      <source>Arithmetic</source>
      <translation>词语运算</translation>
    </message>
    <message>
      <source>As PNG at 300 dots an inch, or as SVG or PDF.</source>
      <translation>可存为 300 dpi 的 PNG，或 SVG、PDF。</translation>
    </message>
    <message>
      <source>As it will be read</source>
      <translation>读取结果</translation>
    </message>
    <message>
      <source>As many as it finds</source>
      <translation>自动确定数目</translation>
    </message>
    <message>
      <source>As punctuation</source>
      <translation>视为标点</translation>
    </message>
    <message>
      <source>As the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Ask</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Ask a question</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Ask about a sentence of the text</source>
      <translation>用文本中的句子提问</translation>
    </message>
    <message>
      <source>At each node a path turns up with probability σ(z) = 1 / (1 + exp(−z)), and down with σ(−z).</source>
      <translation>在每个节点，路径以概率 σ(z) = 1 / (1 + exp(−z)) 向上，以概率 σ(−z) 向下。</translation>
    </message>
    <message>
      <source>At each order, P = (a − D) / total + γ × the P below. At the top, a is the count; lower down it is the number of different words seen before.</source>
      <translation>在每一阶，P = (a − D) / 总数 + γ × 低一阶的 P。最高阶的 a 是出现次数；较低阶的 a 是它前面出现过的不同词的个数。</translation>
    </message>
    <message>
      <source>Attempt {number}</source>
      <translation>第 {number} 次作答</translation>
    </message>
    <message>
      <source>Attention</source>
      <translation>注意力</translation>
    </message>
    <message>
      <source>Attention is not the whole cause of an answer. A head with nothing to read rests on a marker or a full stop, and after the first layer each piece carries what it read itself.</source>
      <translation>注意力并不是回答的全部原因。没有内容可读的注意力头会停在标记或句号上；第一层之后，每个词片还带着它自己读到的内容。</translation>
    </message>
    <message>
      <source>Attention is not the whole cause of an answer. The word before the blank always counts, a word that is read may add little, and after the first layer each place carries what it read itself.</source>
      <translation>注意力不能完全解释一个回答：空位前的那个词总会起作用；受到关注的词也可能贡献很小；而且从第二层起，每个位置都已带有它自己读到的信息。</translation>
    </message>
    <message>
      <source>Attention lets the words so far decide which of them to read.</source>
      <translation>注意力让模型根据前面的词，决定重点读其中的哪些词。</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>B: its other end, or a list's name</source>
      <translation>B：轴的另一端，或词单的名称</translation>
    </message>
    <message>
      <source>Back|to the last tab</source>
      <translation>返回</translation>
    </message>
    <message>
      <source>Baseline: automatic</source>
      <translation>基准：自动</translation>
    </message>
    <message>
      <source>Baseline: {group}</source>
      <translation>基准：{group}</translation>
    </message>
    <message>
      <source>Batch</source>
      <translation>批大小</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>前文</translation>
    </message>
    <message>
      <source>Before|names were found</source>
      <translation>识别前的次数</translation>
    </message>
    <message>
      <source>Bengio's neural model predicts a word w from the last n − 1 words.</source>
      <translation>Bengio 的神经模型根据前 n − 1 个词预测词 w。</translation>
    </message>
    <message>
      <source>Beyond the noise</source>
      <translation>超出噪声</translation>
    </message>
    <message>
      <source>Bias</source>
      <translation>偏见</translation>
    </message>
    <message>
      <source>Bias and variance on this text</source>
      <translation>这份文本上的偏差与方差</translation>
    </message>
    <message>
      <source>Bias by {column}</source>
      <translation>按 {column} 分组的偏见</translation>
    </message>
    <message>
      <source>Blank</source>
      <translation>填空</translation>
    </message>
    <message>
      <source>Both</source>
      <translation>两者</translation>
    </message>
    <message>
      <source>Both were centred, set side by side and cut to {dim} principal components. The text's share of a word grew with its count, and with evidence of a sense of its own, as for a name.</source>
      <translation>两者经中心化后并排拼接，取前 {dim} 个主成分。一个词的词频越高、在文本中另有含义（如专名）的证据越强，文本所占的份额就越大。</translation>
    </message>
    <message>
      <source>Brackets cannot group words here. Write each one out, as in “free, freedom”.</source>
      <translation>这里不能用括号给词分组。请逐个写出，例如“自由，自主”。</translation>
    </message>
    <message>
      <source>Broken words</source>
      <translation>断行的词</translation>
    </message>
    <message>
      <source>Build each word's vector from its character n-grams too, so that rare, unseen and misspelt words get one.</source>
      <translation>同时用词内的字符 n 元组构造词向量，使罕见词、未出现的词和拼错的词也有向量。</translation>
    </message>
    <message>
      <source>By</source>
      <translation>分组依据</translation>
    </message>
    <message>
      <source>By Bayes' rule, from the words after the blank too</source>
      <translation>按贝叶斯公式，同时利用空位后面的词</translation>
    </message>
    <message>
      <source>By Bayes: P = their product / the sum of that product over every word</source>
      <translation>按贝叶斯公式：P = 这些因子的乘积 / 所有词的该乘积之和</translation>
    </message>
    <message>
      <source>By Bayes: P(w) × P(w′ | w) for each context word w′</source>
      <translation>由贝叶斯公式：P(w) × 每个上下文词 w′ 的 P(w′ | w)</translation>
    </message>
    <message>
      <source>By its name on Hugging Face…</source>
      <translation>按 Hugging Face 上的名称…</translation>
    </message>
    <message>
      <source>By language</source>
      <translation>按语言</translation>
    </message>
    <message>
      <source>By lift</source>
      <translation>按提升度</translation>
    </message>
    <message>
      <source>By meaning</source>
      <translation>按语义</translation>
    </message>
    <message>
      <source>By period or group</source>
      <translation>按时期或分组</translation>
    </message>
    <message>
      <source>By probability</source>
      <translation>按概率</translation>
    </message>
    <message>
      <source>By the match</source>
      <translation>按匹配内容排序</translation>
    </message>
    <message>
      <source>By the symmetry of windows: P(w) × P(w | w′) / P(w) for each context word w′</source>
      <translation>由窗口的对称性：P(w) × 每个上下文词 w′ 的 P(w | w′) / P(w)</translation>
    </message>
    <message>
      <source>By the words after</source>
      <translation>按后文排序</translation>
    </message>
    <message>
      <source>By the words before</source>
      <translation>按前文排序</translation>
    </message>
    <message>
      <source>CBOW</source>
      <translation>CBOW</translation>
    </message>
    <message>
      <source>CBOW that knows word order: each position p weighs its word's vector in its own way.</source>
      <translation>考虑词序的 CBOW：每个位置 p 按自己的方式给该处的词向量加权。</translation>
    </message>
    <message>
      <source>CBOW, skip-gram, NPLM, transformer or SENNA</source>
      <translation>CBOW、Skip-gram、NPLM、Transformer 或 SENNA</translation>
    </message>
    <message>
      <source>CSV for spreadsheets</source>
      <translation>CSV（用于电子表格）</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancel the job under way</source>
      <translation>取消当前任务</translation>
    </message>
    <message>
      <source>Changed words: {groups}</source>
      <translation>用法变化的词：{groups}</translation>
    </message>
    <message>
      <source>Changing the documents</source>
      <translation>正在修改文档</translation>
    </message>
    <message>
      <source>Check</source>
      <translation>检验</translation>
    </message>
    <message>
      <source>Check stability</source>
      <translation>检验稳定性</translation>
    </message>
    <message>
      <source>Checking stability</source>
      <translation>正在检验稳定性</translation>
    </message>
    <message>
      <source>Check|an answer</source>
      <translation>提交</translation>
    </message>
    <message>
      <source>Chinese names</source>
      <translation>中文人名</translation>
    </message>
    <message>
      <source>Chinese words</source>
      <translation>中文分词</translation>
    </message>
    <message>
      <source>Chinese words that were wrongly taken for names.</source>
      <translation>被误认为人名的词。</translation>
    </message>
    <message>
      <source>Choose a column</source>
      <translation>请选择一列</translation>
    </message>
    <message>
      <source>Choose a disk that takes larger files, or raise the limit on their size.</source>
      <translation>请选择支持更大文件的磁盘，或放宽文件大小的限制。</translation>
    </message>
    <message>
      <source>Choose a file name in a folder that you may write to.</source>
      <translation>请在有写入权限的文件夹中选择文件名。</translation>
    </message>
    <message>
      <source>Choose a test file…</source>
      <translation>选择测试文件…</translation>
    </message>
    <message>
      <source>Choose every setting from the text again</source>
      <translation>重新根据文本选择所有设置</translation>
    </message>
    <message>
      <source>Choose its encoding, or save it again as UTF-8.</source>
      <translation>请选择它的编码，或重新保存为 UTF-8。</translation>
    </message>
    <message>
      <source>Choose its encoding, such as cp1252 or gb18030, or save it again as UTF-8.</source>
      <translation>请选择它的编码（如 cp1252 或 gb18030），或重新保存为 UTF-8。</translation>
    </message>
    <message>
      <source>Choose just one of chapters, slices and whole books.</source>
      <translation>按章、等分和整本三者只能选一个。</translation>
    </message>
    <message>
      <source>Choose one of: {choices}.</source>
      <translation>请从中选择一个：{choices}。</translation>
    </message>
    <message>
      <source>Choose the column that groups the documents. They have: {columns}.</source>
      <translation>请选择按哪一列给文档分组。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>Choose two different settings, or none for the second.</source>
      <translation>请选择两个不同的设置，或将第二个设为“无”。</translation>
    </message>
    <message>
      <source>Choose two groups of documents, or all of them. Every word is then tested: does one group use it more, or in other company?</source>
      <translation>请选择两组文档，或选择全部。随后会逐词检验：是否有一组用得更多，或用在不同的上下文中？</translation>
    </message>
    <message>
      <source>Choosing n</source>
      <translation>选择 n</translation>
    </message>
    <message>
      <source>Choosing n, on the open text</source>
      <translation>在当前文本上选择 n</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>取消圈选</translation>
    </message>
    <message>
      <source>Click Train, and watch the words find their places here.</source>
      <translation>点击“训练”，看词语在这里各就各位。</translation>
    </message>
    <message>
      <source>Click a word on the map, or type one here and press Enter.</source>
      <translation>在词图上点击一个词，或在这里输入后按回车。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Co-occurrence counts</source>
      <translation>共现次数</translation>
    </message>
    <message>
      <source>Colour: cluster</source>
      <translation>颜色：聚类</translation>
    </message>
    <message>
      <source>Colour: frequency</source>
      <translation>颜色：词频</translation>
    </message>
    <message>
      <source>Colour: group</source>
      <translation>颜色：分组</translation>
    </message>
    <message>
      <source>Colour: my lists</source>
      <translation>颜色：我的词单</translation>
    </message>
    <message>
      <source>Columns and chapters</source>
      <translation>列与章节</translation>
    </message>
    <message>
      <source>Columns from a table</source>
      <translation>从表格添加列</translation>
    </message>
    <message>
      <source>Columns from the file names</source>
      <translation>从文件名生成列</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Compare a measure, as in: P(love | i) &gt; 0.4.</source>
      <translation>请对某个量作比较，例如：P(love | i) &gt; 0.4。</translation>
    </message>
    <message>
      <source>Comparison</source>
      <translation>对比</translation>
    </message>
    <message>
      <source>Compiled code where there is some, or the slower NumPy model that it follows.</source>
      <translation>优先使用编译后的代码，或使用与它等价但较慢的 NumPy 模型。</translation>
    </message>
    <message>
      <source>Context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Context length</source>
      <translation>上下文长度</translation>
    </message>
    <message>
      <source>Contexts</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Copies</source>
      <translation>副本</translation>
    </message>
    <message>
      <source>Copies and near copies count once, which leaves {count:,} of the documents out of the test.</source>
      <translation>重复和近似重复的文档只计一次，因此有 {count:,} 篇文档未参与检验。</translation>
    </message>
    <message>
      <source>Copies of a document count once, which leaves out {count:,} of the uses.</source>
      <translation>同一文档的副本只计一次，因此略去了 {count:,} 个用例。</translation>
    </message>
    <message>
      <source>Copies or near copies: {count:,}.</source>
      <translation>副本或近似副本：{count:,} 篇。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy of</source>
      <translation>副本来源</translation>
    </message>
    <message>
      <source>Copy the command</source>
      <translation>复制命令</translation>
    </message>
    <message>
      <source>Copy the details</source>
      <translation>复制详细信息</translation>
    </message>
    <message>
      <source>Copy the methods paragraph</source>
      <translation>复制方法段落</translation>
    </message>
    <message>
      <source>Copy these files there first: {files}.</source>
      <translation>请先把这些文件复制到该文件夹：{files}。</translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>正在复制</translation>
    </message>
    <message>
      <source>Corrected for sampling: score + log q − log keep</source>
      <translation>按采样校正：分数 + log q − log keep</translation>
    </message>
    <message>
      <source>Corrections for sampling</source>
      <translation>采样校正</translation>
    </message>
    <message>
      <source>Cosine</source>
      <translation>余弦</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>Count in the text: {count:,}.</source>
      <translation>在文本中出现 {count:,} 次。</translation>
    </message>
    <message>
      <source>Count in {group}</source>
      <translation>{group} 中的次数</translation>
    </message>
    <message>
      <source>Count models have no vectors. To see a map, train a model that learns them, such as Recommended or CBOW.</source>
      <translation>计数模型没有词向量。要查看词图，请训练能学习词向量的模型，例如“推荐”或 CBOW。</translation>
    </message>
    <message>
      <source>Counted SVD vectors are input vectors only. Choose a trained run.</source>
      <translation>临时计算的 SVD 向量只有输入向量。请选择一条训练记录。</translation>
    </message>
    <message>
      <source>Counted as one, with their counts in the whole text: {members}.</source>
      <translation>以下合并计数（括号内为全文次数）：{members}。</translation>
    </message>
    <message>
      <source>Counting n-grams</source>
      <translation>正在统计 n 元组</translation>
    </message>
    <message>
      <source>Counts which word w follows the last few.</source>
      <translation>统计前几个词之后出现的是哪个词 w。</translation>
    </message>
    <message>
      <source>Counts which words occur near each other, and compresses that table into vectors.</source>
      <translation>统计哪些词一起出现，再把这张表压缩成向量。</translation>
    </message>
    <message>
      <source>Counts words and ignores their order.</source>
      <translation>只数词频，不管词序。</translation>
    </message>
    <message>
      <source>Covered</source>
      <translation>已覆盖</translation>
    </message>
    <message>
      <source>Create its folder first, or choose another one.</source>
      <translation>请先创建它所在的文件夹，或另选一个。</translation>
    </message>
    <message>
      <source>Damaged</source>
      <translation>损坏</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Day first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete run</source>
      <translation>删除训练记录</translation>
    </message>
    <message>
      <source>Diagram of the model</source>
      <translation>模型结构图</translation>
    </message>
    <message>
      <source>Did you mean: {words}?</source>
      <translation>你要找的是不是：{words}？</translation>
    </message>
    <message>
      <source>Difference</source>
      <translation>差异</translation>
    </message>
    <message>
      <source>Dimensions</source>
      <translation>维数</translation>
    </message>
    <message>
      <source>Direct connections</source>
      <translation>直接连接</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Distance</source>
      <translation>距离</translation>
    </message>
    <message>
      <source>Distance from the baseline</source>
      <translation>与基准的距离</translation>
    </message>
    <message>
      <source>Distance from {group}</source>
      <translation>与 {group} 的距离</translation>
    </message>
    <message>
      <source>Distance is from {period}, less what chance gives.</source>
      <translation>距离以 {period} 为起点，已扣除偶然因素。</translation>
    </message>
    <message>
      <source>Distance {distance:.3f}, against {noise:.3f} by chance; p = {p:.2g}, q = {q:.2g}.</source>
      <translation>距离为 {distance:.3f}，随机情况下为 {noise:.3f}；p = {p:.2g}，q = {q:.2g}。</translation>
    </message>
    <message>
      <source>Distinctive neighbours</source>
      <translation>特有近邻</translation>
    </message>
    <message>
      <source>Distinctive neighbours are leads, not findings: chance gives some too.</source>
      <translation>特有近邻只是线索，不是结论：偶然因素也会产生一些。</translation>
    </message>
    <message>
      <source>Divide into chapters</source>
      <translation>按章拆分</translation>
    </message>
    <message>
      <source>Divide into equal slices…</source>
      <translation>等分为若干段…</translation>
    </message>
    <message>
      <source>Do the words X lean towards A, and the words Y towards B? Type four lists, or the names of your word lists.</source>
      <translation>X 组的词是否偏向 A，Y 组的词是否偏向 B？请输入四组词，或你的词单的名称。</translation>
    </message>
    <message>
      <source>Document</source>
      <translation>文档</translation>
    </message>
    <message>
      <source>Documents</source>
      <translation>文档</translation>
    </message>
    <message>
      <source>Documents of over {whole} words were cut at paragraphs and sentences, into passages of {shortest} to {longest} words where possible. Of copies and near copies, only the best was listed.</source>
      <translation>超过 {whole} 个词的文档按自然段和句子切分，每个段落尽量含 {shortest} 至 {longest} 个词。副本和近似副本只列出最相近的一个。</translation>
    </message>
    <message>
      <source>Documents that are copies or near copies of earlier ones: {count:,} of {total:,}. Each is counted, unless you leave the copies out.</source>
      <translation>{total:,} 篇文档中，有 {count:,} 篇是前面文档的副本或近似副本。除非排除副本，否则每一篇都会计入。</translation>
    </message>
    <message>
      <source>Documents that are copies or near copies of others: {count:,}.</source>
      <translation>有 {count:,} 篇文档是其他文档的副本或近似副本。</translation>
    </message>
    <message>
      <source>Documents were grouped by {column}, in periods of {width:g}.</source>
      <translation>文档按 {column} 分组，每个时期的跨度为 {width:g}。</translation>
    </message>
    <message>
      <source>Documents were grouped by {column}, in {periods}.</source>
      <translation>文档按 {column} 分组，每{periods}为一个时期。</translation>
    </message>
    <message>
      <source>Documents were grouped by {column}, with a new period from {breaks}.</source>
      <translation>文档按 {column} 分组，分别从 {breaks} 起划为新的时期。</translation>
    </message>
    <message>
      <source>Documents were grouped by {column}.</source>
      <translation>文档按 {column} 分组。</translation>
    </message>
    <message>
      <source>Documents with no row in {file}, which get empty cells: {count:,} ({names}).</source>
      <translation>有 {count:,} 篇文档在 {file} 中没有对应的行，其单元格留空（{names}）。</translation>
    </message>
    <message>
      <source>Documents with several rows in {file}, which get empty cells where those disagree: {count:,} ({names}).</source>
      <translation>有 {count:,} 篇文档在 {file} 中对应多行，各行不一致的单元格留空（{names}）。</translation>
    </message>
    <message>
      <source>Documents without a usable value in {columns} are left out: {count:,}.</source>
      <translation>在 {columns} 中没有可用值的文档未计入：{count:,} 篇。</translation>
    </message>
    <message>
      <source>Done.</source>
      <translation>完成。</translation>
    </message>
    <message>
      <source>Done: {right} of {count} right</source>
      <translation>已完成：{count} 题答对 {right} 题</translation>
    </message>
    <message>
      <source>Doubtful dates</source>
      <translation>有歧义的日期</translation>
    </message>
    <message>
      <source>Down the tree to the word: the score is the sum of log σ(turn × v · h)</source>
      <translation>沿树走到该词：分数是各个 log σ(转向 × v · h) 之和</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>下载</translation>
    </message>
    <message>
      <source>Download from {server}?</source>
      <translation>要从 {server} 下载吗？</translation>
    </message>
    <message>
      <source>Downloading the pretrained model</source>
      <translation>正在下载预训练模型</translation>
    </message>
    <message>
      <source>Drop a file, a folder or some text here</source>
      <translation>把文件、文件夹或一段文字拖到这里</translation>
    </message>
    <message>
      <source>Dropout</source>
      <translation>随机失活</translation>
    </message>
    <message>
      <source>Duplicate with changes</source>
      <translation>沿用设置并修改</translation>
    </message>
    <message>
      <source>Each cell is the value that it multiplied × the error in what it made, summed.</source>
      <translation>每一格等于它所乘的值 × 它所算出的结果的误差，再求和。</translation>
    </message>
    <message>
      <source>Each hidden unit's error.</source>
      <translation>各隐藏单元的误差。</translation>
    </message>
    <message>
      <source>Each model that you train is listed here.</source>
      <translation>训练过的模型都会列在这里。</translation>
    </message>
    <message>
      <source>Each new run is like {run}, but for these values.</source>
      <translation>除这些取值外，每次新训练都与 {run} 相同。</translation>
    </message>
    <message>
      <source>Each occurrence of a word was given the mean of the centred, partly whitened vectors of the {window} words on each side, weighted by {a} / ({a} + their share of the text) and by 1 / √distance, and scaled to length 1. These were averaged within units. Distances were measured on those means. Joined with those of the two adjacent words' vectors, their studentised squared distance was tested by shuffling the units (at most {most} a side) between the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).</source>
      <translation>对一个词的每次出现，取其左右各 {window} 个词的向量（已中心化并部分白化），以 {a} / ({a} + 该词在文本中的比例) 和 1 / √距离 加权平均，并缩放到长度 1，再在每个单位内求平均。距离在这些均值上度量。把它们与紧邻两词向量的均值拼接后，以两组之间学生化的平方距离为统计量，通过在组间随机置换单位（每边至多 {most} 个）进行检验（参照 Rodriguez、Spirling 和 Stewart 2023；随机种子 {seed}）。</translation>
    </message>
    <message>
      <source>Each occurrence of a word was given the mean vectors of the four words on its left and on its right, and these were averaged within {units}. The studentised squared distance between two groups' means was tested by shuffling those among the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).</source>
      <translation>对一个词的每次出现，分别取其左右各四个词的平均向量，再在每个{units}内求平均。以两组均值之间学生化的平方距离为统计量，通过在组间随机置换进行检验（参照 Rodriguez、Spirling 和 Stewart 2023；随机种子 {seed}）。</translation>
    </message>
    <message>
      <source>Each option needs words of its own.</source>
      <translation>每个选项都要有内容，且不能重复。</translation>
    </message>
    <message>
      <source>Each p is from up to {shuffles:,} shuffles, and is multiplied by the number of tests, {count:,} (Bonferroni). The 95% intervals of the distances hold for all of them together, and are above 0 exactly when p &lt; 0.05.</source>
      <translation>每个 p 值来自至多 {shuffles:,} 次置换，并乘以检验次数 {count:,}（Bonferroni 校正）。距离的 95% 区间是同时区间，高于 0 当且仅当 p &lt; 0.05。</translation>
    </message>
    <message>
      <source>Each p is from up to {shuffles:,} shuffles, and is not corrected for the number of periods. Distances are cosine distances less their mean under shuffling, with jackknife intervals. Neighbours and similarities use à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the {units}.</source>
      <translation>每个 p 值来自至多 {shuffles:,} 次置换，未按时期数校正。距离为余弦距离减去置换下的均值，区间用刀切法估计。近邻与相似度使用 à la carte 向量（Khodak 等 2018），区间来自对{units}的 {resamples} 次重抽样。</translation>
    </message>
    <message>
      <source>Each part gives the word its own P, and λ is how much that part is trusted: 0 ignores it, and 1 takes it in full. Every part knows which words are common, so the unigram's λ is mostly negative, to count that only once. The score is the sum of λ × log P</source>
      <translation>每个部分都给这个词一个 P，λ 表示对该部分的信任程度：0 是不理会，1 是完全采信。每个部分都知道哪些词常见，所以一元模型的 λ 多为负数，以免重复计算。分数是各项 λ × log P 之和</translation>
    </message>
    <message>
      <source>Each position p has its word's input vector u, and weights d.</source>
      <translation>每个位置 p 有该处词的输入向量 u 和权重 d。</translation>
    </message>
    <message>
      <source>Each position's own weights d</source>
      <translation>每个位置自己的权重 d</translation>
    </message>
    <message>
      <source>Each row is its error × the vector that came in.</source>
      <translation>每一行等于该行的误差 × 传入的向量。</translation>
    </message>
    <message>
      <source>Each row is that hidden unit's error × x.</source>
      <translation>每一行等于该隐藏单元的误差 × x。</translation>
    </message>
    <message>
      <source>Each row is that word's error × the hidden layer.</source>
      <translation>每一行等于该词的误差 × 隐藏层。</translation>
    </message>
    <message>
      <source>Each row is that word's error × x.</source>
      <translation>每一行等于该词的误差 × x。</translation>
    </message>
    <message>
      <source>Each side was retrained on {splits} pairs of disjoint halves of its text, all of one size, and aligned by orthogonal Procrustes. A word's distance between the sides was set against that between two halves of one side.</source>
      <translation>每个对比项都在其文本的 {splits} 对互不相交、大小相同的两半上重新训练，并用正交 Procrustes 对齐。一个词在两个对比项之间的距离，与它在同一对比项两半之间的距离相比较。</translation>
    </message>
    <message>
      <source>Each step shrinks the weights by this times the learning rate, against overfitting.</source>
      <translation>每一步都按这个数乘以学习率的比例缩小权重，以防过拟合。</translation>
    </message>
    <message>
      <source>Each use then went to the nearest centre.</source>
      <translation>然后把每个用例归入最近的中心。</translation>
    </message>
    <message>
      <source>Each use was given the mean of the centred vectors of the {window} words on each side, weighted by {a} / ({a} + their share of the text) and by 1 / √distance.</source>
      <translation>每个用例表示为两侧各 {window} 个词的中心化向量的均值，权重为 {a} /（{a} + 该词在文本中的占比）乘以 1 / √距离。</translation>
    </message>
    <message>
      <source>Each use was given two means of the last layer of the pretrained model {name} (revision {revision}): at the word, and over the {pieces} word pieces on each side. What counts as alike is therefore borrowed from the texts that this model read; the lines, the telling words and the counts are this text's.</source>
      <translation>每个用例表示为预训练模型 {name}（版本 {revision}）最后一层的两个均值：一个取自该词本身，一个取自两侧各 {pieces} 个词片。因此，相似与否的标准借自该模型读过的文本；例句、特征词和计数则来自本文本。</translation>
    </message>
    <message>
      <source>Each word was compared between the first and the last group with enough of it.</source>
      <translation>每个词都在证据充足的最早一组和最晚一组之间比较。</translation>
    </message>
    <message>
      <source>Each word's cosine with your two directions.</source>
      <translation>每个词与你所定两个方向的余弦。</translation>
    </message>
    <message>
      <source>Each word's error.</source>
      <translation>各个词的误差。</translation>
    </message>
    <message>
      <source>Each word's key, k</source>
      <translation>每个词的键向量 k</translation>
    </message>
    <message>
      <source>Each word's x makes a query Q, a key K and a value V, of d dimensions. B is a bias by distance, and W_O a matrix. h is the last x, normed; C is the word vectors, and b a bias.</source>
      <translation>每个词的 x 产生 d 维的查询 Q、键 K 和值 V。B 是按距离的偏置，W_O 是矩阵。h 是归一化后的最后一个 x；C 是词向量，b 是偏置。</translation>
    </message>
    <message>
      <source>Effect</source>
      <translation>效应量</translation>
    </message>
    <message>
      <source>Embedding Projector</source>
      <translation>Embedding Projector</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Engine</source>
      <translation>引擎</translation>
    </message>
    <message>
      <source>Epoch</source>
      <translation>一轮</translation>
    </message>
    <message>
      <source>Epoch {epoch:.1f}, by PCA</source>
      <translation>第 {epoch:.1f} 轮（PCA）</translation>
    </message>
    <message>
      <source>Epochs</source>
      <translation>轮数</translation>
    </message>
    <message>
      <source>Error and gradient</source>
      <translation>误差与梯度</translation>
    </message>
    <message>
      <source>Evaluation</source>
      <translation>评测</translation>
    </message>
    <message>
      <source>Every matrix's gradient is, like Wq's, what it multiplied × ∇ of what it made.</source>
      <translation>每个矩阵的梯度都和 Wq 的一样：它的输入 × 它的输出的 ∇。</translation>
    </message>
    <message>
      <source>Every run of the sweep diverged. Choose smaller learning rates.</source>
      <translation>参数扫描中的每次训练都发散了。请选择更小的学习率。</translation>
    </message>
    <message>
      <source>Exact words</source>
      <translation>按原词</translation>
    </message>
    <message>
      <source>Exactly one option must be right, but {count} are: {figures}.</source>
      <translation>正确的选项必须恰好有一个，现在却有 {count} 个：{figures}。</translation>
    </message>
    <message>
      <source>Expected</source>
      <translation>期望</translation>
    </message>
    <message>
      <source>Explain the answer here.</source>
      <translation>在这里写下解析。</translation>
    </message>
    <message>
      <source>Explanation</source>
      <translation>解析</translation>
    </message>
    <message>
      <source>Explore</source>
      <translation>探索</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export a report</source>
      <translation>导出报告</translation>
    </message>
    <message>
      <source>Export as ARPA</source>
      <translation>导出为 ARPA</translation>
    </message>
    <message>
      <source>Export vectors</source>
      <translation>导出向量</translation>
    </message>
    <message>
      <source>Fewer epochs or dimensions would shorten it.</source>
      <translation>减少轮数或维数可以缩短时间。</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>File names that do not match the pattern, and get empty cells: {count:,} ({names}).</source>
      <translation>有 {count:,} 个文件名不符合模式，对应的单元格留空（{names}）。</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Filter</source>
      <translation>筛选</translation>
    </message>
    <message>
      <source>Find a word</source>
      <translation>查找词语</translation>
    </message>
    <message>
      <source>Find a word or a phrase</source>
      <translation>查找词或短语</translation>
    </message>
    <message>
      <source>Find in the text</source>
      <translation>从文本中识别</translation>
    </message>
    <message>
      <source>Find its like</source>
      <translation>找相似段落</translation>
    </message>
    <message>
      <source>Find its senses</source>
      <translation>查看它的义项</translation>
    </message>
    <message>
      <source>Find the names that a Chinese text uses often, and keep each of them whole.</source>
      <translation>识别中文文本里常见的人名，并把每个人名切成一个词。</translation>
    </message>
    <message>
      <source>Find the passages that are about these words</source>
      <translation>查找与这些词有关的段落</translation>
    </message>
    <message>
      <source>Finding words for the list</source>
      <translation>正在为词单找词</translation>
    </message>
    <message>
      <source>First count</source>
      <translation>最早一组的次数</translation>
    </message>
    <message>
      <source>First guess, %</source>
      <translation>首选正确率（%）</translation>
    </message>
    <message>
      <source>First words, if any</source>
      <translation>开头的词（可不填）</translation>
    </message>
    <message>
      <source>Fitting the mixture</source>
      <translation>正在拟合混合模型</translation>
    </message>
    <message>
      <source>Flagged</source>
      <translation>标出</translation>
    </message>
    <message>
      <source>Following the word</source>
      <translation>正在追踪这个词</translation>
    </message>
    <message>
      <source>Font size, pt</source>
      <translation>字号（磅）</translation>
    </message>
    <message>
      <source>For the text's language</source>
      <translation>按文本的语言选择</translation>
    </message>
    <message>
      <source>For these very words, resampling the text gives the effect a 95% interval of {low:.2f} to {high:.2f}.</source>
      <translation>就这些词而言，对文本重抽样得到的效应 95% 区间为 {low:.2f} 至 {high:.2f}。</translation>
    </message>
    <message>
      <source>For {series} it is from {period}.</source>
      <translation>{series} 以 {period} 为起点。</translation>
    </message>
    <message>
      <source>Formula</source>
      <translation>公式</translation>
    </message>
    <message>
      <source>Found</source>
      <translation>实际</translation>
    </message>
    <message>
      <source>Free some space, or choose another disk.</source>
      <translation>请腾出一些空间，或换一块磁盘。</translation>
    </message>
    <message>
      <source>Frequencies count every selected document, with 95% Poisson intervals widened by the spread between units. Neighbours and similarities use à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the units. Neighbours need {fewest} occurrences. From {sound}, one is distinctive if it is nearer than in the other groups (a t test on the resamples, at 5% over the {candidates} nearest words), or stands within {window} words in more units (binomial p &lt; {p}, uncorrected).</source>
      <translation>频率统计所有选中的文档，其 95% 泊松区间按单位之间的离散程度加宽。近邻与相似度使用 à la carte 向量（Khodak 等 2018），区间来自对单位的 {resamples} 次重抽样。出现 {fewest} 次才给出近邻。出现 {sound} 次以上时，若某个近邻比在其他组中更近（基于重抽样的 t 检验，对最近的 {candidates} 个词合计取 5% 水平），或在更多单位中出现于前后 {window} 个词以内（二项检验 p &lt; {p}，未校正），即为特有近邻。</translation>
    </message>
    <message>
      <source>From</source>
      <translation>最早一组</translation>
    </message>
    <message>
      <source>From a folder…</source>
      <translation>从文件夹…</translation>
    </message>
    <message>
      <source>From a table…</source>
      <translation>从表格添加…</translation>
    </message>
    <message>
      <source>From the file names…</source>
      <translation>从文件名生成…</translation>
    </message>
    <message>
      <source>From the words to the answer</source>
      <translation>从输入的词到回答</translation>
    </message>
    <message>
      <source>Full screen</source>
      <translation>全屏</translation>
    </message>
    <message>
      <source>Full softmax</source>
      <translation>完整 softmax</translation>
    </message>
    <message>
      <source>Generate</source>
      <translation>生成</translation>
    </message>
    <message>
      <source>Generate sentences</source>
      <translation>生成句子</translation>
    </message>
    <message>
      <source>Generated sentences</source>
      <translation>生成的句子</translation>
    </message>
    <message>
      <source>Get pretrained models…</source>
      <translation>获取预训练模型…</translation>
    </message>
    <message>
      <source>Get the model…</source>
      <translation>获取模型…</translation>
    </message>
    <message>
      <source>Getting ready to answer…</source>
      <translation>正在准备回答…</translation>
    </message>
    <message>
      <source>Give a list's name and one change: its words, more, or deletion.</source>
      <translation>请给出词单的名称和一项改动：设定词语、添加词语或删除。</translation>
    </message>
    <message>
      <source>Give each axis at least one word, such as “she - he”.</source>
      <translation>每条坐标轴至少需要一个词，例如“她 - 他”。</translation>
    </message>
    <message>
      <source>Give each setting once, as in: model=ngram, order=2.</source>
      <translation>每项设置写一次，例如：model=ngram, order=2。</translation>
    </message>
    <message>
      <source>Give just one of a width, a period and breaks.</source>
      <translation>跨度、时期和分界点只能指定一个。</translation>
    </message>
    <message>
      <source>Give the lesson a text: “text: sample:lesson”, the name of a .txt file in the lesson's own folder, or “text:” over a block between two ``` lines.</source>
      <translation>请为本课指定文本：写“text: sample:lesson”，或写课程文件所在文件夹中某个 .txt 文件的名字，或在“text:”下面用两行 ``` 括起一段文本。</translation>
    </message>
    <message>
      <source>Give the list a name and at least one word.</source>
      <translation>请给词单起个名字，并至少填一个词。</translation>
    </message>
    <message>
      <source>Give the values to try, with commas between them.</source>
      <translation>请给出要尝试的值，用逗号分隔。</translation>
    </message>
    <message>
      <source>GloVe text</source>
      <translation>GloVe 文本</translation>
    </message>
    <message>
      <source>Go on reading</source>
      <translation>继续读取</translation>
    </message>
    <message>
      <source>Group column</source>
      <translation>分组列</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>分组对比</translation>
    </message>
    <message>
      <source>Groups that differ only in capitals or spaces were joined: {examples}.</source>
      <translation>仅大小写或空格不同的分组已合并：{examples}。</translation>
    </message>
    <message>
      <source>Groups, selections and intervals need a text, and input vectors. Use those in a project with a text, or leave them out.</source>
      <translation>分组、选择和区间需要文本和输入向量。请在含文本的项目中使用输入向量，或去掉这些选项。</translation>
    </message>
    <message>
      <source>Grow a list</source>
      <translation>扩充词单</translation>
    </message>
    <message>
      <source>Hashtags and emoji</source>
      <translation>话题标签和表情</translation>
    </message>
    <message>
      <source>Header</source>
      <translation>表头</translation>
    </message>
    <message>
      <source>Heads</source>
      <translation>注意力头数</translation>
    </message>
    <message>
      <source>Height, cm</source>
      <translation>高度（厘米）</translation>
    </message>
    <message>
      <source>Held in, %</source>
      <translation>保持率（%）</translation>
    </message>
    <message>
      <source>Held-out</source>
      <translation>留出文本</translation>
    </message>
    <message>
      <source>Held-out loss</source>
      <translation>留出损失</translation>
    </message>
    <message>
      <source>Held-out loss has all but stopped falling since epoch {epoch:.3g}.</source>
      <translation>留出损失从第 {epoch:.3g} 轮起基本不再下降。</translation>
    </message>
    <message>
      <source>Held-out loss is still falling.</source>
      <translation>留出损失仍在下降。</translation>
    </message>
    <message>
      <source>Held-out loss stopped falling at epoch {epoch:.3g}, then rose.</source>
      <translation>留出损失在第 {epoch:.3g} 轮停止下降，之后开始回升。</translation>
    </message>
    <message>
      <source>Held-out share</source>
      <translation>留出比例</translation>
    </message>
    <message>
      <source>Hidden units</source>
      <translation>隐藏单元数</translation>
    </message>
    <message>
      <source>Hierarchical</source>
      <translation>层次 softmax</translation>
    </message>
    <message>
      <source>High</source>
      <translation>上限</translation>
    </message>
    <message>
      <source>Hits: {hits:,}. Documents with any: {documents:,}.</source>
      <translation>共 {hits:,} 处，见于 {documents:,} 篇文档。</translation>
    </message>
    <message>
      <source>How a sentence is cut into words.</source>
      <translation>如何把句子切分成词。</translation>
    </message>
    <message>
      <source>How far the first step moves the weights; it falls linearly to nearly zero.</source>
      <translation>第一步把权重移动多远；之后线性降到接近零。</translation>
    </message>
    <message>
      <source>How it compares</source>
      <translation>比较方式</translation>
    </message>
    <message>
      <source>How many examples make one step.</source>
      <translation>每一步使用多少个样本。</translation>
    </message>
    <message>
      <source>How many more epochs?</source>
      <translation>再训练多少轮？</translation>
    </message>
    <message>
      <source>How many numbers make up a word's vector.</source>
      <translation>一个词的向量由多少个数组成。</translation>
    </message>
    <message>
      <source>How many passages are listed</source>
      <translation>列出多少个段落</translation>
    </message>
    <message>
      <source>How many random words each true word is told apart from.</source>
      <translation>每个真实的词要与多少个随机词区分开。</translation>
    </message>
    <message>
      <source>How many times attention and a feed-forward step follow each other.</source>
      <translation>注意力和前馈这两步重复多少次。</translation>
    </message>
    <message>
      <source>How many times the model goes through the text.</source>
      <translation>模型把文本读多少遍。</translation>
    </message>
    <message>
      <source>How many ways a layer can read the sentence at once. They share the dimensions evenly.</source>
      <translation>每一层能同时用多少种方式读句子。各个头平分维数。</translation>
    </message>
    <message>
      <source>How many words back each layer can read, within the sentence.</source>
      <translation>在句子之内，每一层最多能往前读多少个词。</translation>
    </message>
    <message>
      <source>How many words the model reads on each side.</source>
      <translation>模型在每一侧读取多少个词。</translation>
    </message>
    <message>
      <source>How much of its earlier direction each of Adam's steps keeps.</source>
      <translation>Adam 的每一步保留多少先前的方向。</translation>
    </message>
    <message>
      <source>How much the blank reads each word. Click a word for the arithmetic.</source>
      <translation>空位对每个词的注意力权重。点击一个词可查看计算过程。</translation>
    </message>
    <message>
      <source>How often does “{word}” occur in the training text?</source>
      <translation>“{word}”在训练文本中出现了多少次？</translation>
    </message>
    <message>
      <source>How often to retrain on resampled text, for an interval</source>
      <translation>在重抽样的文本上重新训练多少次，以得到区间</translation>
    </message>
    <message>
      <source>How some probability is kept for what the text never shows.</source>
      <translation>如何给文本中从未出现的情况留出一些概率。</translation>
    </message>
    <message>
      <source>How strongly weights are pulled towards zero.</source>
      <translation>把权重拉向零的力度。</translation>
    </message>
    <message>
      <source>How surprised a model is by words that were hidden from it. Lower is better.</source>
      <translation>模型看到被遮住的词时有多意外。越低越好。</translation>
    </message>
    <message>
      <source>How to search</source>
      <translation>检索方式</translation>
    </message>
    <message>
      <source>Huffman tree</source>
      <translation>哈夫曼树</translation>
    </message>
    <message>
      <source>ICU's dictionaries</source>
      <translation>ICU 词典</translation>
    </message>
    <message>
      <source>Ignore</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Imported vectors</source>
      <translation>导入的词向量</translation>
    </message>
    <message>
      <source>Imported vectors cannot be retrained. Choose a run to check its stability.</source>
      <translation>导入的向量无法重新训练。请选择一条训练记录来检验其稳定性。</translation>
    </message>
    <message>
      <source>Imported vectors come without the model that made them, so they give no probabilities. Use the map and the word tools, or train on a text.</source>
      <translation>导入的向量不带生成它们的模型，因此给不出概率。请使用词图和词语工具，或在文本上训练。</translation>
    </message>
    <message>
      <source>In a lesson, heldout is a share from 0 to 0.5.</source>
      <translation>在课程文件中，heldout 是 0 到 0.5 之间的比例。</translation>
    </message>
    <message>
      <source>In each group too</source>
      <translation>同时按组计算</translation>
    </message>
    <message>
      <source>In each group, X and Y had à la carte vectors (Khodak et al. 2018), and A and B kept theirs.</source>
      <translation>在每一组中，X 和 Y 使用 à la carte 向量（Khodak 等 2018），A 和 B 保持原有向量。</translation>
    </message>
    <message>
      <source>In the column “{name}”, “{cell}” could be {first} or {second}. Choose the order of its dates.</source>
      <translation>“{name}”列中的“{cell}”可能是 {first}，也可能是 {second}。请选择日期的顺序。</translation>
    </message>
    <message>
      <source>In the text</source>
      <translation>原文</translation>
    </message>
    <message>
      <source>In the text's order</source>
      <translation>按原文顺序</translation>
    </message>
    <message>
      <source>In the whole text it is inside longer words {count:,} more times: look for *{word}*.</source>
      <translation>全文中它另有 {count:,} 次出现在更长的词里：可查找 *{word}*。</translation>
    </message>
    <message>
      <source>In {group}</source>
      <translation>{group} 中</translation>
    </message>
    <message>
      <source>Input + output</source>
      <translation>输入 + 输出</translation>
    </message>
    <message>
      <source>Input vectors</source>
      <translation>输入向量</translation>
    </message>
    <message>
      <source>Inspector</source>
      <translation>问答面板</translation>
    </message>
    <message>
      <source>Intervals</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>Into how many slices should each document be divided?</source>
      <translation>每篇文档分成多少段？</translation>
    </message>
    <message>
      <source>Isolate</source>
      <translation>单独显示</translation>
    </message>
    <message>
      <source>It has little left to learn here; an untrained model shows more.</source>
      <translation>它在这里已没多少可学；换成未训练的模型会看得更清楚。</translation>
    </message>
    <message>
      <source>It has no file {file}.</source>
      <translation>它没有 {file} 文件。</translation>
    </message>
    <message>
      <source>It has no file {file}. Weights in several files or in other formats are not read.</source>
      <translation>它没有 {file} 文件。本软件不读取分成多个文件或其他格式的权重。</translation>
    </message>
    <message>
      <source>It ignores word order.</source>
      <translation>它不考虑词序。</translation>
    </message>
    <message>
      <source>It is a model of the kind “{kind}”.</source>
      <translation>它是“{kind}”类型的模型。</translation>
    </message>
    <message>
      <source>It is infinite for a run that gave some true word probability 0.</source>
      <translation>如果模型给某个原词的概率是 0，损失就是无穷大。</translation>
    </message>
    <message>
      <source>It keeps {share:.0%} of true neighbours side by side.</source>
      <translation>{share:.0%} 的真实近邻在图上也相邻。</translation>
    </message>
    <message>
      <source>It multiplies its parts' probabilities, each raised to a power λ (log-linear interpolation; Klakow 1998). For a blank with words on both sides: {parts}; and the unigram, λ = {unigram:.2f}.</source>
      <translation>它把各组成部分的概率分别取 λ 次幂后相乘（对数线性插值；Klakow 1998）。空位两边都有词时：{parts}；以及一元模型，λ = {unigram:.2f}。</translation>
    </message>
    <message>
      <source>It needs code of its own, which the studio never runs.</source>
      <translation>它需要运行自带的代码，而本软件从不运行这类代码。</translation>
    </message>
    <message>
      <source>It started from {source}, which has {found:,} of the {words:,} words ({share:.0%} of their occurrences).</source>
      <translation>初始向量来自 {source}，{words:,} 个词中找到 {found:,} 个（占出现次数的 {share:.0%}）。</translation>
    </message>
    <message>
      <source>It was trained on whole windows, and this question hides some positions.</source>
      <translation>它是用完整的窗口训练的，而这个问题隐去了一些位置。</translation>
    </message>
    <message>
      <source>Its first guess is right at {share:.0%} of the held-out blanks.</source>
      <translation>在留出文本的空位上，它的首选正确率为 {share:.0%}。</translation>
    </message>
    <message>
      <source>Its name; type another to rename it</source>
      <translation>名称；输入新名称即可重命名</translation>
    </message>
    <message>
      <source>Its parts ({count})</source>
      <translation>组成部分（{count}）</translation>
    </message>
    <message>
      <source>Its setting {setting} is “{value}”.</source>
      <translation>它的设置 {setting} 为“{value}”。</translation>
    </message>
    <message>
      <source>Its tokenizer does not fit its weights.</source>
      <translation>它的分词器与权重不符。</translation>
    </message>
    <message>
      <source>Its vectors are the {dim} leading principal components of the centred unit vectors of {parts}.</source>
      <translation>其词向量是以下模型的中心化单位向量的前 {dim} 个主成分：{parts}。</translation>
    </message>
    <message>
      <source>Its vectors go through a further step, “{step}”.</source>
      <translation>它的向量还要经过“{step}”这一步。</translation>
    </message>
    <message>
      <source>Its weights are numbers of the type {type}.</source>
      <translation>它的权重是 {type} 类型的数。</translation>
    </message>
    <message>
      <source>Its weights have more layers than its config.json says.</source>
      <translation>它的权重的层数多于 config.json 所写的层数。</translation>
    </message>
    <message>
      <source>Its weights {name} are missing, or do not fit its config.json.</source>
      <translation>它的权重 {name} 缺失，或与 config.json 不符。</translation>
    </message>
    <message>
      <source>Its words; with commas between, also phrases</source>
      <translation>其中的词；用逗号分隔时也可以是短语</translation>
    </message>
    <message>
      <source>Join</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Join pairs of words that mostly occur together, as in new_york.</source>
      <translation>把经常一起出现的两个词合并，例如 new_york。</translation>
    </message>
    <message>
      <source>Join phrases</source>
      <translation>合并短语</translation>
    </message>
    <message>
      <source>Join them again</source>
      <translation>重新合并</translation>
    </message>
    <message>
      <source>Joined end to end</source>
      <translation>首尾拼接</translation>
    </message>
    <message>
      <source>Keep</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>Keep Gutenberg's notices</source>
      <translation>保留古腾堡声明</translation>
    </message>
    <message>
      <source>Keep Project Gutenberg's header and licence, which are otherwise removed.</source>
      <translation>保留古腾堡计划的页首和许可声明，否则会将其删去。</translation>
    </message>
    <message>
      <source>Keep as list…</source>
      <translation>存为词单…</translation>
    </message>
    <message>
      <source>Keep capitals</source>
      <translation>保留大写</translation>
    </message>
    <message>
      <source>Keep punctuation</source>
      <translation>保留标点</translation>
    </message>
    <message>
      <source>Keep these scores</source>
      <translation>保存这些评分</translation>
    </message>
    <message>
      <source>Keep this condition, and add another</source>
      <translation>保留此条件，再添加一个</translation>
    </message>
    <message>
      <source>Keep this result</source>
      <translation>保存此结果</translation>
    </message>
    <message>
      <source>Keeps each word beside the words most like it</source>
      <translation>让每个词挨着与它最相似的词</translation>
    </message>
    <message>
      <source>Keep|a list</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>是否收录</translation>
    </message>
    <message>
      <source>Kept under Results</source>
      <translation>已保存到“结果”</translation>
    </message>
    <message>
      <source>Keywords</source>
      <translation>关键词</translation>
    </message>
    <message>
      <source>Keywords were ranked by the natural logarithm of the ratio of their shares in {first} and in {second}, shrunk by a prior of {prior} occurrences (after Monroe, Colaresi and Quinn 2008). The {count:,} words with at least {fewest} occurrences had a two-sided binomial test, on counts divided by their design effect among the units (Rao and Scott 1992). The false discovery rate was held at 5% (Benjamini and Hochberg 1995).</source>
      <translation>关键词按其在 {first} 与 {second} 中所占比例之比的自然对数排序，并以 {prior} 次出现的先验加以收缩（参照 Monroe、Colaresi 和 Quinn 2008）。对至少出现 {fewest} 次的 {count:,} 个词做双侧二项检验，次数先除以其在各单位间的设计效应（Rao 和 Scott 1992）。错误发现率控制在 5%（Benjamini 和 Hochberg 1995）。</translation>
    </message>
    <message>
      <source>Keywords: {groups}</source>
      <translation>关键词：{groups}</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Kneser-Ney</source>
      <translation>Kneser-Ney</translation>
    </message>
    <message>
      <source>L2 penalty</source>
      <translation>L2 惩罚</translation>
    </message>
    <message>
      <source>Label these…</source>
      <translation>加标签…</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Language: {code}.</source>
      <translation>语言：{code}。</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>放大文字</translation>
    </message>
    <message>
      <source>Lasso (or Shift and drag)</source>
      <translation>套索（或按住 Shift 拖动）</translation>
    </message>
    <message>
      <source>Last count</source>
      <translation>最晚一组的次数</translation>
    </message>
    <message>
      <source>Lay out again</source>
      <translation>重新布局</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>层</translation>
    </message>
    <message>
      <source>Layer {layer}</source>
      <translation>第 {layer} 层</translation>
    </message>
    <message>
      <source>Layer {layer}, head {head}</source>
      <translation>第 {layer} 层，第 {head} 个头</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>层数</translation>
    </message>
    <message>
      <source>Learn</source>
      <translation>学习</translation>
    </message>
    <message>
      <source>Learning rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Learns to score a true window above a corrupted one.</source>
      <translation>学习让真实窗口的分数高于被替换的窗口。</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>略去</translation>
    </message>
    <message>
      <source>Leave out neighbours that are rarer than this</source>
      <translation>不显示词频低于此值的近邻</translation>
    </message>
    <message>
      <source>Leave the copies out</source>
      <translation>排除副本</translation>
    </message>
    <message>
      <source>Leave these out</source>
      <translation>排除这些</translation>
    </message>
    <message>
      <source>Left out, since the selected documents have too little of them: {words}.</source>
      <translation>因在所选文档中太少而略去：{words}。</translation>
    </message>
    <message>
      <source>Left out, since they have no vector: {words}.</source>
      <translation>以下词没有向量，已略去：{words}。</translation>
    </message>
    <message>
      <source>Legend</source>
      <translation>图例</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>本课</translation>
    </message>
    <message>
      <source>Lesson corpus (Chinese)</source>
      <translation>课堂语料（中文）</translation>
    </message>
    <message>
      <source>Lesson corpus (English)</source>
      <translation>课堂语料（英文）</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Lessons, and training one step at a time</source>
      <translation>课程与单步训练</translation>
    </message>
    <message>
      <source>Let eight neighbouring words share their noise words, which is faster and slightly worse.</source>
      <translation>让相邻的八个词共用噪声词：更快，效果略差。</translation>
    </message>
    <message>
      <source>Lift</source>
      <translation>提升度</translation>
    </message>
    <message>
      <source>Lift is P(w | context) / P(w): how much the context favours a word</source>
      <translation>提升度是 P(w | 上下文) / P(w)，表示上下文对一个词有多偏好</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Like “{passage}”</source>
      <translation>与“{passage}”相似</translation>
    </message>
    <message>
      <source>Like “{word}”</source>
      <translation>与“{word}”的相似度</translation>
    </message>
    <message>
      <source>Likeliest words</source>
      <translation>最可能的词</translation>
    </message>
    <message>
      <source>Lines of sense {number}</source>
      <translation>义项 {number} 的例句</translation>
    </message>
    <message>
      <source>Lines of the text</source>
      <translation>原文例句</translation>
    </message>
    <message>
      <source>Links and e-mail addresses were left out.</source>
      <translation>已略去链接和电子邮件地址。</translation>
    </message>
    <message>
      <source>List</source>
      <translation>词单</translation>
    </message>
    <message>
      <source>Lists this short cannot give a p below 0.05. Give each four words or more.</source>
      <translation>词单太短，p 值不可能低于 0.05。请给每个词单至少四个词。</translation>
    </message>
    <message>
      <source>Load a dictionary…</source>
      <translation>载入词典…</translation>
    </message>
    <message>
      <source>Load a stop list…</source>
      <translation>载入停用词表…</translation>
    </message>
    <message>
      <source>Load variants…</source>
      <translation>载入写法表…</translation>
    </message>
    <message>
      <source>Log ratio</source>
      <translation>对数比</translation>
    </message>
    <message>
      <source>Look at a word</source>
      <translation>查看一个词</translation>
    </message>
    <message>
      <source>Look up</source>
      <translation>查词</translation>
    </message>
    <message>
      <source>Looking for the pretrained model</source>
      <translation>正在查找预训练模型</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>Loss on blanks</source>
      <translation>填空损失</translation>
    </message>
    <message>
      <source>Loss per word: {loss}</source>
      <translation>每词损失：{loss}</translation>
    </message>
    <message>
      <source>Low</source>
      <translation>下限</translation>
    </message>
    <message>
      <source>Low and High hold 90% of them.</source>
      <translation>上下限之间包含 90% 的重复结果。</translation>
    </message>
    <message>
      <source>Make a new map of only these words</source>
      <translation>只用这些词重新作图</translation>
    </message>
    <message>
      <source>Make columns of them…</source>
      <translation>据此生成列…</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>手册</translation>
    </message>
    <message>
      <source>Many lines end in a hyphen that was kept, as in “well-known”. If those are broken words, “Repair scans” joins them all.</source>
      <translation>许多行以连字符结尾且已保留，如“well-known”。如果它们是断行的词，“修复扫描文本”会将其全部合并。</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>词图</translation>
    </message>
    <message>
      <source>Map its senses</source>
      <translation>义项图</translation>
    </message>
    <message>
      <source>Map of words</source>
      <translation>词图</translation>
    </message>
    <message>
      <source>Match</source>
      <translation>匹配内容</translation>
    </message>
    <message>
      <source>Mean of −log P</source>
      <translation>−log P 的平均值</translation>
    </message>
    <message>
      <source>Meanwhile the text's own vectors answer.</source>
      <translation>在此期间，由文本自己的向量回答。</translation>
    </message>
    <message>
      <source>Measure</source>
      <translation>测量</translation>
    </message>
    <message>
      <source>Measuring bias</source>
      <translation>正在测量偏见</translation>
    </message>
    <message>
      <source>Merges, in order</source>
      <translation>合并的顺序</translation>
    </message>
    <message>
      <source>Minimum count</source>
      <translation>最低词频</translation>
    </message>
    <message>
      <source>Missing points are infinite.</source>
      <translation>缺失的点为无穷大。</translation>
    </message>
    <message>
      <source>Mix a network and an n-gram</source>
      <translation>混合神经网络与 n 元模型</translation>
    </message>
    <message>
      <source>Mixture</source>
      <translation>混合模型</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model for vectors</source>
      <translation>用于向量的模型</translation>
    </message>
    <message>
      <source>Model, and what differs</source>
      <translation>模型及不同之处</translation>
    </message>
    <message>
      <source>Momentum</source>
      <translation>动量</translation>
    </message>
    <message>
      <source>Month first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>More</source>
      <translation>更多</translation>
    </message>
    <message>
      <source>More in</source>
      <translation>多见于</translation>
    </message>
    <message>
      <source>More of the map's commands</source>
      <translation>更多词图操作</translation>
    </message>
    <message>
      <source>More settings</source>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>More threads train faster, but two runs then differ a little.</source>
      <translation>线程越多训练越快，但两次训练的结果会略有不同。</translation>
    </message>
    <message>
      <source>Most of this text is repeated. The copies of the held-out part, {count:,} words, are not trained on.</source>
      <translation>这份文本大部分是重复的。留出部分的副本（共 {count:,} 个词）不参与训练。</translation>
    </message>
    <message>
      <source>My axes</source>
      <translation>自定义坐标轴</translation>
    </message>
    <message>
      <source>My lesson</source>
      <translation>我的课程</translation>
    </message>
    <message>
      <source>N counts the text's words and its sentences' ends.</source>
      <translation>N 是文本的词数加上句末标记数。</translation>
    </message>
    <message>
      <source>NPLM</source>
      <translation>NPLM</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name the run, as in “run bigram: model=ngram, order=2”.</source>
      <translation>请为训练记录起名，例如“run bigram: model=ngram, order=2”。</translation>
    </message>
    <message>
      <source>Names are found when the whole text is read.</source>
      <translation>读取全文时才会识别人名。</translation>
    </message>
    <message>
      <source>Names are not looked for in this text. A reading setting turns that on.</source>
      <translation>这份文本没有识别人名。可在读取设置中开启。</translation>
    </message>
    <message>
      <source>Names found</source>
      <translation>识别出的人名</translation>
    </message>
    <message>
      <source>Name|of a person</source>
      <translation>人名</translation>
    </message>
    <message>
      <source>Near words are alike; long distances mean little.</source>
      <translation>挨得近的词相似；远处的距离意义不大。</translation>
    </message>
    <message>
      <source>Nearer to A than B</source>
      <translation>偏向 A 的程度</translation>
    </message>
    <message>
      <source>Nearest words</source>
      <translation>最相近的词</translation>
    </message>
    <message>
      <source>Negative sampling</source>
      <translation>负采样</translation>
    </message>
    <message>
      <source>Negative sampling, as the output layer, is far faster than the full softmax.</source>
      <translation>输出层改用负采样，比完整 softmax 快得多。</translation>
    </message>
    <message>
      <source>Neighbours</source>
      <translation>近邻</translation>
    </message>
    <message>
      <source>Neighbours and their stability</source>
      <translation>近邻及其稳定性</translation>
    </message>
    <message>
      <source>Neighbours at the start</source>
      <translation>起初的近邻</translation>
    </message>
    <message>
      <source>Neighbours in {run}:</source>
      <translation>{run} 中的近邻：</translation>
    </message>
    <message>
      <source>Neighbours now</source>
      <translation>现在的近邻</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>网络</translation>
    </message>
    <message>
      <source>Never in the text: {members}.</source>
      <translation>文本中从未出现：{members}。</translation>
    </message>
    <message>
      <source>New names: {names}.</source>
      <translation>新名称：{names}。</translation>
    </message>
    <message>
      <source>New seeds and resampled text</source>
      <translation>换种子并重抽文本</translation>
    </message>
    <message>
      <source>New seeds only</source>
      <translation>只换种子</translation>
    </message>
    <message>
      <source>Next copy</source>
      <translation>下一份</translation>
    </message>
    <message>
      <source>Next lesson</source>
      <translation>下一课</translation>
    </message>
    <message>
      <source>Next question</source>
      <translation>下一题</translation>
    </message>
    <message>
      <source>Next tab</source>
      <translation>下一个标签页</translation>
    </message>
    <message>
      <source>Next use</source>
      <translation>下一处</translation>
    </message>
    <message>
      <source>No Dask scheduler with a worker answers at {address}. Start “dask scheduler” and “dask worker”, and check the address.</source>
      <translation>{address} 上没有带工作节点的 Dask 调度器应答。请启动“dask scheduler”和“dask worker”，并检查地址。</translation>
    </message>
    <message>
      <source>No chapters were found in {file}: it has no headings such as “Chapter 12” or “第十二回”. Divide it into equal slices instead.</source>
      <translation>在 {file} 中没有找到章节：它没有“Chapter 12”或“第十二回”这样的标题。请改为等分成若干段。</translation>
    </message>
    <message>
      <source>No checkpoint was kept: {reason}</source>
      <translation>未能保存检查点：{reason}</translation>
    </message>
    <message>
      <source>No column of the documents has {names}. They have: {known}.</source>
      <translation>文档的各列中都没有 {names}。现有：{known}。</translation>
    </message>
    <message>
      <source>No column of {file} has the values of one of the documents' columns ({columns}). Choose the columns to match, or first take columns from the file names.</source>
      <translation>{file} 中没有哪一列的取值与文档的列（{columns}）相同。请选择用来匹配的列，或先从文件名中提取列。</translation>
    </message>
    <message>
      <source>No curve, since they give no probabilities: {runs}.</source>
      <translation>以下训练记录不给出概率，所以没有曲线：{runs}。</translation>
    </message>
    <message>
      <source>No document has “{value}” in the column “{name}”. They have: {known}.</source>
      <translation>没有文档的“{name}”列是“{value}”。现有的值：{known}。</translation>
    </message>
    <message>
      <source>No document meets {conditions}. Loosen the selection.</source>
      <translation>没有文档满足{conditions}。请放宽选择条件。</translation>
    </message>
    <message>
      <source>No file name matches the pattern {pattern}. Write it for names such as “{name}”.</source>
      <translation>没有文件名符合模式 {pattern}。请按“{name}”这样的文件名来写模式。</translation>
    </message>
    <message>
      <source>No known word stands beside the blank, so this model has no context to read. Add one.</source>
      <translation>空位旁边没有已知的词，这个模型没有上下文可读。请加上一个。</translation>
    </message>
    <message>
      <source>No other word is left to be the nearest.</source>
      <translation>没有别的词可以作为近邻了。</translation>
    </message>
    <message>
      <source>No passage is at {position:,}, since the text has {words:,} words. Take the position of one that a search has found.</source>
      <translation>位置 {position:,} 没有段落，因为文本只有 {words:,} 个词。请使用检索到的段落的位置。</translation>
    </message>
    <message>
      <source>No pretrained model was used, so the uses are sorted by the words around them. That often finds topics, and not senses: read the lines before you trust it.</source>
      <translation>没有使用预训练模型，因此按周围的词划分用例。这样分出的常常是话题而不是义项：请先读例句，再下结论。</translation>
    </message>
    <message>
      <source>No question has been answered yet. Open a lesson first.</source>
      <translation>还没有回答任何题目。请先打开一节课。</translation>
    </message>
    <message>
      <source>No rescue copy of the new work could be written either.</source>
      <translation>新成果的抢救副本也未能写入。</translation>
    </message>
    <message>
      <source>No row of {file} matches a document. The first document has “{ours}”, and the first row “{theirs}”. Choose columns that hold the same values.</source>
      <translation>{file} 中没有一行与文档匹配。第一篇文档的值是“{ours}”，第一行的值是“{theirs}”。请选择取值相同的列。</translation>
    </message>
    <message>
      <source>No run fills a blank. Train one, such as an n-gram or CBOW.</source>
      <translation>没有能填空的训练记录。请先训练一个，例如 n 元模型或 CBOW。</translation>
    </message>
    <message>
      <source>No selected document has a value in the column “{name}”.</source>
      <translation>所选文档的“{name}”列都没有值。</translation>
    </message>
    <message>
      <source>No sentence of this text has enough known words to make an example.</source>
      <translation>这份文本里没有哪个句子有足够的已知词来构成样本。</translation>
    </message>
    <message>
      <source>No sentence of this text has two known words, so there are no blanks to score.</source>
      <translation>这份文本中没有一个句子含有两个已知的词，所以没有可评分的空位。</translation>
    </message>
    <message>
      <source>No smoothing</source>
      <translation>不平滑</translation>
    </message>
    <message>
      <source>No text is held out to fit the weight on. The network's share, in percent:</source>
      <translation>没有留出文本可用来拟合权重。神经网络所占的百分比：</translation>
    </message>
    <message>
      <source>No text is held out, so a low loss may only be learning by heart.</source>
      <translation>没有留出文本，损失低可能只是死记硬背的结果。</translation>
    </message>
    <message>
      <source>No text is held out, so the mixture's weight cannot be fitted. Give one.</source>
      <translation>没有留出文本，无法拟合混合权重。请给出权重。</translation>
    </message>
    <message>
      <source>No text is held out, so there are no blanks to score.</source>
      <translation>没有留出文本，所以没有可评分的空位。</translation>
    </message>
    <message>
      <source>No text is held out, so there are no blanks to score. Give a text.</source>
      <translation>没有留出文本，所以没有可评分的空位。请提供一份文本。</translation>
    </message>
    <message>
      <source>No text is open yet.</source>
      <translation>尚未打开文本。</translation>
    </message>
    <message>
      <source>No text was given. Choose a file or a folder.</source>
      <translation>没有给出文本。请选择文件或文件夹。</translation>
    </message>
    <message>
      <source>No word is in enough units of two groups to be compared. Choose larger groups, or a smaller unit.</source>
      <translation>没有哪个词在两组中都出现于足够多的单位，无法比较。请选择更大的组，或更小的单位。</translation>
    </message>
    <message>
      <source>No word of the list {name} has a vector in {run}: {words}. Give words that the text uses.</source>
      <translation>词单 {name} 中的词在 {run} 里都没有向量：{words}。请给出文本中用到的词。</translation>
    </message>
    <message>
      <source>No word of the query is in the text.</source>
      <translation>检索的词都不在文本中。</translation>
    </message>
    <message>
      <source>No word of {file} is left after the minimum count of {minimum}: the commonest occurs {count} times. Lower the minimum count, or add more text.</source>
      <translation>按最低词频 {minimum} 筛选后，{file} 没有剩下任何词：最常见的词只出现 {count} 次。请降低最低词频，或增加文本。</translation>
    </message>
    <message>
      <source>No word of “{query}” is in the text.</source>
      <translation>“{query}”中的词都不在文本中。</translation>
    </message>
    <message>
      <source>Noise</source>
      <translation>噪声</translation>
    </message>
    <message>
      <source>Noise words</source>
      <translation>噪声词数</translation>
    </message>
    <message>
      <source>None of the text that the run was trained on meets {conditions}. Loosen the selection.</source>
      <translation>训练所用的文本中没有满足{conditions}的部分。请放宽选择条件。</translation>
    </message>
    <message>
      <source>None|no smoothing</source>
      <translation>不平滑</translation>
    </message>
    <message>
      <source>Normal size</source>
      <translation>正常大小</translation>
    </message>
    <message>
      <source>Not answered.</source>
      <translation>未作答。</translation>
    </message>
    <message>
      <source>Not names</source>
      <translation>非人名</translation>
    </message>
    <message>
      <source>Not shown, since they minimise another loss: {runs}.</source>
      <translation>以下训练记录优化的是另一种损失，所以未显示：{runs}。</translation>
    </message>
    <message>
      <source>Not so.</source>
      <translation>答错了。</translation>
    </message>
    <message>
      <source>Nothing differs but {differences}.</source>
      <translation>唯一的不同是{differences}。</translation>
    </message>
    <message>
      <source>Nothing is held out.</source>
      <translation>没有留出文本。</translation>
    </message>
    <message>
      <source>Nothing is retrained here, so --scheduler has no effect. Leave it out.</source>
      <translation>这里不会重新训练，--scheduler 不起作用。请去掉它。</translation>
    </message>
    <message>
      <source>Now read as</source>
      <translation>目前切分为</translation>
    </message>
    <message>
      <source>NumPy</source>
      <translation>NumPy</translation>
    </message>
    <message>
      <source>NumPy arrays</source>
      <translation>NumPy 数组</translation>
    </message>
    <message>
      <source>Numbers</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>Of the score, {share:.0%} was the cosine of passage vectors borrowed from the pretrained model {name} (revision {revision}), which learned from other texts.</source>
      <translation>得分的 {share:.0%} 是段落向量的余弦；这些向量借自预训练模型 {name}（版本 {revision}），该模型是从其他文本中学习的。</translation>
    </message>
    <message>
      <source>Of the {total:,} uses of “{word}”, {count:,} were sorted (seed {seed}).</source>
      <translation>在“{word}”的 {total:,} 个用例中，划分了 {count:,} 个（随机种子 {seed}）。</translation>
    </message>
    <message>
      <source>Of your own words, these never occur in the text: {words}.</source>
      <translation>你添加的词中，这些没有在文本中出现：{words}。</translation>
    </message>
    <message>
      <source>Of {count:,} ticked runs, these are the chosen one and the latest.</source>
      <translation>共勾选了 {count:,} 条训练记录，这里只显示选中的和最近的。</translation>
    </message>
    <message>
      <source>On a small text, much of a neighbour list is chance. This retrains {run} several times, to see what holds.</source>
      <translation>文本较小时，近邻列表很大程度上出于偶然。这里会把 {run} 重新训练多次，看看哪些结果站得住。</translation>
    </message>
    <message>
      <source>One example with 50 dimensions, timed on this computer in plain NumPy. The first three are CBOW's output layers.</source>
      <translation>在这台计算机上用 NumPy 实测一个样本的用时（50 维）。前三项是 CBOW 的三种输出层。</translation>
    </message>
    <message>
      <source>One line for all</source>
      <translation>全部合为一条线</translation>
    </message>
    <message>
      <source>One novel cannot teach a model a language. This adds what a model learned from a great deal of other text. You are asked before it is downloaded.</source>
      <translation>一部小说教不会模型一门语言。此项会加入一个模型从大量其他文本中学到的知识。下载前会先征求你的同意。</translation>
    </message>
    <message>
      <source>One side must be a run or a group, whose repeats show the noise.</source>
      <translation>其中一边必须是一次训练或一个分组，这样才能通过重复训练估计噪声。</translation>
    </message>
    <message>
      <source>One to a line</source>
      <translation>每行一句</translation>
    </message>
    <message>
      <source>One-hot codes: a 1 at each word's index</source>
      <translation>独热编码：每个词所在的位置为 1</translation>
    </message>
    <message>
      <source>Only an n-gram can be told which sides to read, and none answers here. Choose an n-gram run, or leave that out.</source>
      <translation>只有 n 元模型可以指定读哪一侧，而这里没有 n 元模型作答。请选择 n 元模型，或去掉该选项。</translation>
    </message>
    <message>
      <source>Only models that read from left to right give a sentence a probability. Train and tick a unigram, n-gram, NPLM or transformer run.</source>
      <translation>只有从左往右读的模型才能给出句子的概率。请训练并勾选一元模型、n 元模型、NPLM 或 Transformer。</translation>
    </message>
    <message>
      <source>Only one sense was found: the uses do not fall into distinct groups.</source>
      <translation>只发现一个义项：这些用例没有分成明显不同的几类。</translation>
    </message>
    <message>
      <source>Only single words go here. Write out “{word}”.</source>
      <translation>这里只能用单个的词。请把“{word}”逐个写出。</translation>
    </message>
    <message>
      <source>Only skip-gram predicts the words around a word. Train a skip-gram run.</source>
      <translation>只有 Skip-gram 能预测一个词周围的词。请先训练 Skip-gram。</translation>
    </message>
    <message>
      <source>Only the dictionary's</source>
      <translation>只用词典里的</translation>
    </message>
    <message>
      <source>Only the transformer has attention.</source>
      <translation>只有 Transformer 才有注意力。</translation>
    </message>
    <message>
      <source>Only this text's own vectors of “{run}” were used, and no pretrained model's.</source>
      <translation>只用了“{run}”中这份文本自己的词向量，没有用预训练模型的。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open a folder of texts</source>
      <translation>打开文本文件夹</translation>
    </message>
    <message>
      <source>Open a folder…</source>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Open a lesson…</source>
      <translation>打开课程文件…</translation>
    </message>
    <message>
      <source>Open a list of words</source>
      <translation>打开词单</translation>
    </message>
    <message>
      <source>Open a project…</source>
      <translation>打开项目…</translation>
    </message>
    <message>
      <source>Open a text</source>
      <translation>打开文本</translation>
    </message>
    <message>
      <source>Open a text or a lesson first, to start from.</source>
      <translation>请先打开一段文本或一节课，作为起点。</translation>
    </message>
    <message>
      <source>Open a text, click Train, and ask the model which word comes next.</source>
      <translation>打开文本，点击“训练”，再问问模型下一个词是什么。</translation>
    </message>
    <message>
      <source>Open a text…</source>
      <translation>打开文本…</translation>
    </message>
    <message>
      <source>Open its text and runs in Explore</source>
      <translation>在“探索”中打开本课的文本和训练记录</translation>
    </message>
    <message>
      <source>Open plain text, DOCX, HTML, EPUB, PDF or a table. If it is text, name its encoding, such as utf-16-le.</source>
      <translation>请打开纯文本、DOCX、HTML、EPUB、PDF 或表格。如果它确是文本，请指定编码，如 utf-16-le。</translation>
    </message>
    <message>
      <source>Open vectors</source>
      <translation>打开向量</translation>
    </message>
    <message>
      <source>Open vectors…</source>
      <translation>打开向量…</translation>
    </message>
    <message>
      <source>Open with a preview…</source>
      <translation>预览并打开…</translation>
    </message>
    <message>
      <source>Opening</source>
      <translation>正在打开</translation>
    </message>
    <message>
      <source>Optimiser</source>
      <translation>优化器</translation>
    </message>
    <message>
      <source>Optional marks</source>
      <translation>可省略的符号</translation>
    </message>
    <message>
      <source>Or ask for borrowed knowledge.</source>
      <translation>或者选择使用借用的知识。</translation>
    </message>
    <message>
      <source>Or loosen the selection.</source>
      <translation>或者放宽选择条件。</translation>
    </message>
    <message>
      <source>Or try a sample</source>
      <translation>或试用示例</translation>
    </message>
    <message>
      <source>Order n</source>
      <translation>阶数 n</translation>
    </message>
    <message>
      <source>Ordered CBOW</source>
      <translation>有序 CBOW</translation>
    </message>
    <message>
      <source>Other neighbours</source>
      <translation>其他近邻</translation>
    </message>
    <message>
      <source>Other runs also wait to be resumed: {names}.</source>
      <translation>还有其他训练尚待继续：{names}。</translation>
    </message>
    <message>
      <source>Output layer</source>
      <translation>输出层</translation>
    </message>
    <message>
      <source>Output vectors</source>
      <translation>输出向量</translation>
    </message>
    <message>
      <source>Over time</source>
      <translation>历时变化</translation>
    </message>
    <message>
      <source>P = (count + k) / (the history's count + k × |V|). |V| is the vocabulary's {words:,} words, with &lt;/s&gt; and &lt;unk&gt;.</source>
      <translation>P = (次数 + k) / (上文的次数 + k × |V|)。|V| 是词汇表中的 {words:,} 个词，再加上 &lt;/s&gt; 和 &lt;unk&gt;。</translation>
    </message>
    <message>
      <source>P = count / the history's count</source>
      <translation>P = 次数 / 上文的次数</translation>
    </message>
    <message>
      <source>P = the word's count / N, the count of all words and sentence ends</source>
      <translation>P = 该词的次数 / N，N 是所有词和句尾的总数</translation>
    </message>
    <message>
      <source>P below</source>
      <translation>低一阶的 P</translation>
    </message>
    <message>
      <source>P is the product of the σ on the path, or exp(score). It needs no sum over all words</source>
      <translation>P 是路径上各个 σ 的乘积，即 exp(分数)，不需要对所有词求和</translation>
    </message>
    <message>
      <source>P is the sum of each model's weight × its own P</source>
      <translation>P 是各模型的权重 × 其概率之和</translation>
    </message>
    <message>
      <source>P without</source>
      <translation>去掉后的 P</translation>
    </message>
    <message>
      <source>P* is the softmax over the true word and a sample (✗) alone.</source>
      <translation>P* 是只在原词和采样词（✗）上算的 softmax。</translation>
    </message>
    <message>
      <source>PCA</source>
      <translation>PCA</translation>
    </message>
    <message>
      <source>PCA explains {share:.0%} of the variance.</source>
      <translation>PCA 解释了 {share:.0%} 的方差。</translation>
    </message>
    <message>
      <source>Page {number} of {count}.</source>
      <translation>第 {number} 页，共 {count} 页。</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页</translation>
    </message>
    <message>
      <source>Pair</source>
      <translation>相邻的一对</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Part of the effect</source>
      <translation>对效应量的贡献</translation>
    </message>
    <message>
      <source>Passage</source>
      <translation>段落</translation>
    </message>
    <message>
      <source>Passages</source>
      <translation>原文检索</translation>
    </message>
    <message>
      <source>Passages were compared with the query by the cosine of the tf-idf weights of their words and word parts.</source>
      <translation>段落与检索内容的相似度，按词及词的片段的 tf-idf 权重的余弦计算。</translation>
    </message>
    <message>
      <source>Paste text</source>
      <translation>粘贴文本</translation>
    </message>
    <message>
      <source>Pasted text</source>
      <translation>粘贴的文本</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Pause or resume</source>
      <translation>暂停或继续</translation>
    </message>
    <message>
      <source>Per million words</source>
      <translation>每百万词中的次数</translation>
    </message>
    <message>
      <source>Perplexity</source>
      <translation>困惑度</translation>
    </message>
    <message>
      <source>Phrases are found when the whole text is read.</source>
      <translation>读取全文时才会识别短语。</translation>
    </message>
    <message>
      <source>Phrases, names and Chinese words to keep whole: security council, new york.</source>
      <translation>不能切开的短语、人名和中文词，例如：security council, 孔明。</translation>
    </message>
    <message>
      <source>Pieces</source>
      <translation>词片</translation>
    </message>
    <message>
      <source>Pin or unpin</source>
      <translation>关注或取消关注</translation>
    </message>
    <message>
      <source>Pinned words over the epochs</source>
      <translation>所关注的词随轮次的变化</translation>
    </message>
    <message>
      <source>Plain SGD</source>
      <translation>普通 SGD</translation>
    </message>
    <message>
      <source>Plain steps, as published, or Adagrad, which learns rare words sooner.</source>
      <translation>原论文的普通梯度步，或能更快学会罕见词的 Adagrad。</translation>
    </message>
    <message>
      <source>Plain text</source>
      <translation>纯文本</translation>
    </message>
    <message>
      <source>Plain text, Word, PDF, EPUB, web pages, tables, vectors or a project</source>
      <translation>纯文本、Word、PDF、EPUB、网页、表格、词向量或项目</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>播放</translation>
    </message>
    <message>
      <source>Pool them into a named group</source>
      <translation>把它们归入一个有名字的组</translation>
    </message>
    <message>
      <source>Position</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>Prediction</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Predicts a word w from the words around it.</source>
      <translation>根据周围的词预测词 w。</translation>
    </message>
    <message>
      <source>Predicts the words around a word w.</source>
      <translation>预测词 w 周围的词。</translation>
    </message>
    <message>
      <source>Present</source>
      <translation>演示</translation>
    </message>
    <message>
      <source>Press Enter to test this phrase.</source>
      <translation>按回车键检验这个短语。</translation>
    </message>
    <message>
      <source>Press Show to see how often “{word}” is used in each period or group, and with which words.</source>
      <translation>点击“显示”，查看“{word}”在各时期或各组的使用频率，以及与哪些词一起使用。</translation>
    </message>
    <message>
      <source>Press Sort to see the senses in which “{word}” is used.</source>
      <translation>点击“划分”，查看“{word}”有哪些义项。</translation>
    </message>
    <message>
      <source>Pretrained</source>
      <translation>预训练模型</translation>
    </message>
    <message>
      <source>Pretrained model</source>
      <translation>预训练模型</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Previous lesson</source>
      <translation>上一课</translation>
    </message>
    <message>
      <source>Previous tab</source>
      <translation>上一个标签页</translation>
    </message>
    <message>
      <source>Probability</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Projection</source>
      <translation>投影</translation>
    </message>
    <message>
      <source>Projects</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Put a true copy of its folder at {folder}.</source>
      <translation>请把它的文件夹的完好副本放到 {folder}。</translation>
    </message>
    <message>
      <source>Put one “if:” under the option that it is for.</source>
      <translation>请把“if:”写在它所属的选项下面，每个选项一条。</translation>
    </message>
    <message>
      <source>Put the first sentence's words in another order</source>
      <translation>把第一个句子的词换个顺序</translation>
    </message>
    <message>
      <source>Q = norm(x) Wq, and so K and V. norm gives mean 0 and variance 1, g is a learned scale, and d = {count} is a head's dimensions. P = softmax(y).</source>
      <translation>Q = norm(x) Wq，K 和 V 同理。norm 使均值为 0、方差为 1，g 是学到的缩放，d = {count} 是每个头的维数。P = softmax(y)。</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>题目</translation>
    </message>
    <message>
      <source>Questions</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Questions and answers</source>
      <translation>问答面板</translation>
    </message>
    <message>
      <source>Questions: {count}</source>
      <translation>共 {count} 题</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Quotations</source>
      <translation>引文</translation>
    </message>
    <message>
      <source>Rank</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>Rank and frequency</source>
      <translation>排名与词频</translation>
    </message>
    <message>
      <source>Re-project</source>
      <translation>重新投影</translation>
    </message>
    <message>
      <source>Read as</source>
      <translation>读取方式</translation>
    </message>
    <message>
      <source>Read as “{sentence}”.</source>
      <translation>已按“{sentence}”读取。</translation>
    </message>
    <message>
      <source>Read its passages</source>
      <translation>阅读它所在的原文</translation>
    </message>
    <message>
      <source>Read the file again</source>
      <translation>重新读取文件</translation>
    </message>
    <message>
      <source>Read the text</source>
      <translation>读取文本</translation>
    </message>
    <message>
      <source>Read the text again</source>
      <translation>重新读取文本</translation>
    </message>
    <message>
      <source>Reading settings</source>
      <translation>读取设置</translation>
    </message>
    <message>
      <source>Reading settings…</source>
      <translation>读取设置…</translation>
    </message>
    <message>
      <source>Reading the passages</source>
      <translation>正在读取段落</translation>
    </message>
    <message>
      <source>Reading the table</source>
      <translation>正在读取表格</translation>
    </message>
    <message>
      <source>Read|a lesson</source>
      <translation>讲解</translation>
    </message>
    <message>
      <source>Recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近的文件</translation>
    </message>
    <message>
      <source>Recommended</source>
      <translation>推荐</translation>
    </message>
    <message>
      <source>Recommended, CBOW, skip-gram, SVD, NPLM, transformer or SENNA</source>
      <translation>推荐、CBOW、Skip-gram、SVD、NPLM、Transformer 或 SENNA</translation>
    </message>
    <message>
      <source>Recover and resume</source>
      <translation>恢复并继续</translation>
    </message>
    <message>
      <source>Recover unsaved work</source>
      <translation>恢复未保存的工作</translation>
    </message>
    <message>
      <source>Rejoin words that a hyphen splits at the end of a line.</source>
      <translation>把行尾被连字符断开的词重新接上。</translation>
    </message>
    <message>
      <source>Remove a column</source>
      <translation>删除列</translation>
    </message>
    <message>
      <source>Rename run…</source>
      <translation>重命名…</translation>
    </message>
    <message>
      <source>Repair scans</source>
      <translation>修复扫描文本</translation>
    </message>
    <message>
      <source>Repeats</source>
      <translation>重复次数</translation>
    </message>
    <message>
      <source>Repeats: {count}.</source>
      <translation>重复次数：{count}。</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replacing {run} also deletes its results: {results}.</source>
      <translation>替换 {run} 也会删除它的结果：{results}。</translation>
    </message>
    <message>
      <source>Replay training</source>
      <translation>回放训练过程</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Research</source>
      <translation>研究</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Reset the layout</source>
      <translation>重置布局</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Results are saved with the project, and appear in its report with their figures.</source>
      <translation>结果随项目保存，并连同图表写入报告。</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Retrain them</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Retrains both, to tell a real difference from noise</source>
      <translation>重新训练两者，以区分真实差异和噪声</translation>
    </message>
    <message>
      <source>Right.</source>
      <translation>答对了。</translation>
    </message>
    <message>
      <source>Rows that changed, and how far: {changes}</source>
      <translation>改变的行及其幅度：{changes}</translation>
    </message>
    <message>
      <source>Rules for words</source>
      <translation>分词规则</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>训练记录</translation>
    </message>
    <message>
      <source>Run the commands below in the folder that holds this report, with the project saved there as {project}.</source>
      <translation>请把项目以 {project} 为名保存到本报告所在的文件夹，并在其中运行下面的命令。</translation>
    </message>
    <message>
      <source>Run the commands below in the folder that holds {project}.</source>
      <translation>请在 {project} 所在的文件夹中运行下面的命令。</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>训练记录</translation>
    </message>
    <message>
      <source>SENNA</source>
      <translation>SENNA</translation>
    </message>
    <message>
      <source>SHA-256, or why it was skipped</source>
      <translation>SHA-256 或跳过的原因</translation>
    </message>
    <message>
      <source>SVD</source>
      <translation>SVD</translation>
    </message>
    <message>
      <source>Same word</source>
      <translation>合并写法</translation>
    </message>
    <message>
      <source>Sampled words</source>
      <translation>采样词数</translation>
    </message>
    <message>
      <source>Samples</source>
      <translation>示例</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save as CSV…</source>
      <translation>另存为 CSV…</translation>
    </message>
    <message>
      <source>Save as a lesson</source>
      <translation>存为课程文件</translation>
    </message>
    <message>
      <source>Save as a lesson…</source>
      <translation>存为课程文件…</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Save it again as UTF-8 text. Excel calls that “CSV UTF-8”.</source>
      <translation>请把它重新保存为 UTF-8 文本。在 Excel 中，这种格式叫“CSV UTF-8”。</translation>
    </message>
    <message>
      <source>Save picture…</source>
      <translation>保存图片…</translation>
    </message>
    <message>
      <source>Save project</source>
      <translation>保存项目</translation>
    </message>
    <message>
      <source>Save the list</source>
      <translation>保存词单</translation>
    </message>
    <message>
      <source>Save the map as a picture…</source>
      <translation>把词图存为图片…</translation>
    </message>
    <message>
      <source>Save the picture</source>
      <translation>保存图片</translation>
    </message>
    <message>
      <source>Save the project</source>
      <translation>保存项目</translation>
    </message>
    <message>
      <source>Save the table</source>
      <translation>保存表格</translation>
    </message>
    <message>
      <source>Saved {file}</source>
      <translation>已保存 {file}</translation>
    </message>
    <message>
      <source>Saved {file}. Edit it in any text editor.</source>
      <translation>已保存 {file}。可以用任何文本编辑器修改它。</translation>
    </message>
    <message>
      <source>Saved “{name}”: {words}.</source>
      <translation>已保存“{name}”：{words}。</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Score on a word or a list…</source>
      <translation>按词或词单打分…</translation>
    </message>
    <message>
      <source>Score on another text…</source>
      <translation>在另一份文本上评分…</translation>
    </message>
    <message>
      <source>Score the documents</source>
      <translation>给文档打分</translation>
    </message>
    <message>
      <source>Scoreboard</source>
      <translation>填空评分表</translation>
    </message>
    <message>
      <source>Scores, not probabilities.</source>
      <translation>这是分数，不是概率。</translation>
    </message>
    <message>
      <source>Scoring</source>
      <translation>正在评分</translation>
    </message>
    <message>
      <source>Search by meaning</source>
      <translation>语义检索</translation>
    </message>
    <message>
      <source>Search by meaning takes a text of up to {most:,} words. Make a project of a part of this one, or look for exact words.</source>
      <translation>语义检索的文本最多 {most:,} 个词。请用这份文本的一部分另建项目，或按原词检索。</translation>
    </message>
    <message>
      <source>Search for passages like the chosen one</source>
      <translation>检索与所选段落相似的段落</translation>
    </message>
    <message>
      <source>Search for some words, or for the like of a passage, not both.</source>
      <translation>请输入词语来检索，或查找与某个段落相似的段落，二者只能选一。</translation>
    </message>
    <message>
      <source>Search the vocabulary</source>
      <translation>搜索词汇表</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>用时（秒）</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Select documents…</source>
      <translation>选择文档…</translation>
    </message>
    <message>
      <source>Select nothing, and show all words</source>
      <translation>取消圈选，并显示全部词语</translation>
    </message>
    <message>
      <source>Select these</source>
      <translation>只选这些</translation>
    </message>
    <message>
      <source>Selected ({count:,}): {words}</source>
      <translation>已选 {count:,} 个：{words}</translation>
    </message>
    <message>
      <source>Selected: {count:,} of {total:,} documents</source>
      <translation>已选 {count:,} 篇，共 {total:,} 篇文档</translation>
    </message>
    <message>
      <source>Sense</source>
      <translation>义项</translation>
    </message>
    <message>
      <source>Senses</source>
      <translation>义项</translation>
    </message>
    <message>
      <source>Senses of “{word}”</source>
      <translation>“{word}”的义项</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>分句</translation>
    </message>
    <message>
      <source>Sentence|as a step</source>
      <translation>一句</translation>
    </message>
    <message>
      <source>Settings and commands</source>
      <translation>设置与命令</translation>
    </message>
    <message>
      <source>Share, %</source>
      <translation>占比（%）</translation>
    </message>
    <message>
      <source>Shared contexts</source>
      <translation>共同的上下文</translation>
    </message>
    <message>
      <source>Shared noise words</source>
      <translation>共用噪声词</translation>
    </message>
    <message>
      <source>Shares by {column}</source>
      <translation>按 {column} 的占比</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show only these words</source>
      <translation>只显示这些词</translation>
    </message>
    <message>
      <source>Show or hide the answers of its parts</source>
      <translation>显示或隐藏各组成部分的回答</translation>
    </message>
    <message>
      <source>Show the arithmetic behind this answer</source>
      <translation>显示这个回答的计算过程</translation>
    </message>
    <message>
      <source>Show the corrections for sampling</source>
      <translation>显示采样校正</translation>
    </message>
    <message>
      <source>Show the rarer words too, without zooming</source>
      <translation>不用放大也显示低频词</translation>
    </message>
    <message>
      <source>Show the whole map</source>
      <translation>显示整张词图</translation>
    </message>
    <message>
      <source>Show this table in the report too</source>
      <translation>在报告中也列出这张表</translation>
    </message>
    <message>
      <source>Showing {shown:,} of {known:,} words.</source>
      <translation>显示 {known:,} 个词中的 {shown:,} 个。</translation>
    </message>
    <message>
      <source>Shuffle</source>
      <translation>打乱</translation>
    </message>
    <message>
      <source>Similarities</source>
      <translation>相似度</translation>
    </message>
    <message>
      <source>Similarity</source>
      <translation>相似度</translation>
    </message>
    <message>
      <source>Single characters</source>
      <translation>逐字切分</translation>
    </message>
    <message>
      <source>Skip-gram</source>
      <translation>Skip-gram</translation>
    </message>
    <message>
      <source>Skip-gram's P</source>
      <translation>Skip-gram 的 P</translation>
    </message>
    <message>
      <source>Skip-gram's own direction. Naive Bayes takes the context's words as independent, and multiplies</source>
      <translation>Skip-gram 本来的方向：按朴素贝叶斯假设，上下文各词相互独立，概率相乘</translation>
    </message>
    <message>
      <source>Skipped files: {count}. The Text tab lists them.</source>
      <translation>跳过的文件：{count} 个。“文本”标签页列出了它们。</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>缩小文字</translation>
    </message>
    <message>
      <source>Smoothing</source>
      <translation>平滑</translation>
    </message>
    <message>
      <source>So few units can show little. With the document as the unit, the test would speak of these sources only.</source>
      <translation>单位这么少，很难检出差异。若以文档为单位，检验就只说明这些来源本身。</translation>
    </message>
    <message>
      <source>So this may reflect the text that the model read, and not only this one.</source>
      <translation>因此，这一结果可能也反映了模型读过的文本，而不只是这份文本。</translation>
    </message>
    <message>
      <source>Softmax: P = exp(score − log Σ exp of all scores)</source>
      <translation>Softmax：P = exp(分数 − 全部分数的 log Σ exp)</translation>
    </message>
    <message>
      <source>Softmax: weight = exp(score − log Σ exp of all scores)</source>
      <translation>Softmax：权重 = exp(分数 − 全部分数的 log Σ exp)</translation>
    </message>
    <message>
      <source>Something unexpected went wrong. Your work is still open, and can be saved. The details are in {file}.</source>
      <translation>发生了意外错误。你的工作仍然打开着，可以保存。详细信息见 {file}。</translation>
    </message>
    <message>
      <source>Sort</source>
      <translation>划分</translation>
    </message>
    <message>
      <source>Sort the word's uses into senses</source>
      <translation>把这个词的用例划分为义项</translation>
    </message>
    <message>
      <source>Sorted by the pretrained model {name}.</source>
      <translation>由预训练模型 {name} 划分。</translation>
    </message>
    <message>
      <source>Sorting the uses into senses</source>
      <translation>正在划分义项</translation>
    </message>
    <message>
      <source>Sources in several groups ({count:,}) have a unit in each, which the test takes as a pair.</source>
      <translation>跨组的来源（{count:,} 个）在每组各有一个单位，检验时作为配对处理。</translation>
    </message>
    <message>
      <source>Spearman's ρ is {value:.3f} (95% interval {low:.3f} to {high:.3f}), on {covered:,} of {total:,} pairs.</source>
      <translation>斯皮尔曼 ρ 为 {value:.3f}（95% 区间 {low:.3f} 至 {high:.3f}），覆盖 {total:,} 对词中的 {covered:,} 对。</translation>
    </message>
    <message>
      <source>Split at spaces only</source>
      <translation>只按空格切分</translation>
    </message>
    <message>
      <source>Stability</source>
      <translation>稳定性</translation>
    </message>
    <message>
      <source>Stability of {words} in {run}</source>
      <translation>{run} 中 {words} 的稳定性</translation>
    </message>
    <message>
      <source>Start again</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Start from a file…</source>
      <translation>从向量文件开始…</translation>
    </message>
    <message>
      <source>Start from random vectors</source>
      <translation>从随机向量开始</translation>
    </message>
    <message>
      <source>Start from {name}</source>
      <translation>从 {name} 开始</translation>
    </message>
    <message>
      <source>Start this lesson again</source>
      <translation>重做本课</translation>
    </message>
    <message>
      <source>Starting vectors</source>
      <translation>初始向量</translation>
    </message>
    <message>
      <source>Status</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>单步</translation>
    </message>
    <message>
      <source>Step on and on</source>
      <translation>连续单步训练</translation>
    </message>
    <message>
      <source>Step: train on one example, and show what it changed</source>
      <translation>单步：用一个样本训练，并显示带来的变化</translation>
    </message>
    <message>
      <source>Steps a second</source>
      <translation>每秒步数</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop list</source>
      <translation>停用词表</translation>
    </message>
    <message>
      <source>Stop, and keep what has been learned</source>
      <translation>停止，并保留已学到的内容</translation>
    </message>
    <message>
      <source>Strongest contexts</source>
      <translation>关联最强的上下文</translation>
    </message>
    <message>
      <source>Subsampling</source>
      <translation>下采样</translation>
    </message>
    <message>
      <source>Subwords</source>
      <translation>子词</translation>
    </message>
    <message>
      <source>Suggest more</source>
      <translation>更多建议</translation>
    </message>
    <message>
      <source>Sweep</source>
      <translation>参数扫描</translation>
    </message>
    <message>
      <source>Sweeping</source>
      <translation>正在进行参数扫描</translation>
    </message>
    <message>
      <source>System</source>
      <translation>系统</translation>
    </message>
    <message>
      <source>Tabs</source>
      <translation>标签页</translation>
    </message>
    <message>
      <source>Take out “{condition}”</source>
      <translation>去掉“{condition}”</translation>
    </message>
    <message>
      <source>Take the last step back</source>
      <translation>退回上一步</translation>
    </message>
    <message>
      <source>Taken out of</source>
      <translation>原先含在哪些词中</translation>
    </message>
    <message>
      <source>Telling words</source>
      <translation>特征词</translation>
    </message>
    <message>
      <source>Telling words stand within {window} words of a sense more often than of the others, by a log likelihood ratio.</source>
      <translation>特征词是在某个义项前后 {window} 个词以内比在其他义项附近更常出现的词，按对数似然比排序。</translation>
    </message>
    <message>
      <source>Temperature</source>
      <translation>温度</translation>
    </message>
    <message>
      <source>Tempered: P(w) × (the model's P / P(w))^τ, normalised. τ and the window for answering ({window} a side) did best on held-out text. A τ under 1 makes the model less sure</source>
      <translation>校准：P(w) ×（模型的 P / P(w)）^τ，再归一化。τ 和作答窗口（每侧 {window} 个词）在留出文本上效果最好。τ 小于 1 会让模型不那么肯定</translation>
    </message>
    <message>
      <source>Testing every word</source>
      <translation>正在逐词检验</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Text and model</source>
      <translation>文本和模型</translation>
    </message>
    <message>
      <source>Text column</source>
      <translation>文本列</translation>
    </message>
    <message>
      <source>Text, model and runs</source>
      <translation>文本、模型和训练记录</translation>
    </message>
    <message>
      <source>That change needs the original files, which are no longer where they were. Open them again.</source>
      <translation>这项更改需要原始文件，但它们已不在原来的位置。请重新打开它们。</translation>
    </message>
    <message>
      <source>That distance was the word's own. If it left several senses, two clusters were also kept apart where its geometric mean with their contexts' distance was above {limit}.</source>
      <translation>这里的距离是该词自身向量的距离。如果由此得到多个义项，那么当它与上下文距离的几何平均数大于 {limit} 时，两个聚类也不合并。</translation>
    </message>
    <message>
      <source>That is too few to help much, and the run is held to the start's dimensions. Try larger vectors of this language, or none.</source>
      <translation>找到的词太少，帮助不大，而且维数也被初始向量限定了。请换用同一语言的更大的向量文件，或不用初始向量。</translation>
    </message>
    <message>
      <source>That is with the seed {seed}.</source>
      <translation>这是随机种子为 {seed} 时的结果。</translation>
    </message>
    <message>
      <source>That makes more than {count:,} periods. Choose longer ones.</source>
      <translation>这样会有超过 {count:,} 个时期。请选择更长的时期。</translation>
    </message>
    <message>
      <source>That sent the weights out of range, so it was taken back. Choose a smaller learning rate.</source>
      <translation>这一步让权重超出了范围，已经撤回。请选择更小的学习率。</translation>
    </message>
    <message>
      <source>That takes about {minutes:,.0f} min.</source>
      <translation>大约需要 {minutes:,.0f} 分钟。</translation>
    </message>
    <message>
      <source>That was averaged with the cosine of their centred word vectors ({run}), summed with the same weights.</source>
      <translation>再将中心化的词向量（{run}）按同样的权重求和，取其余弦，与上述余弦平均。</translation>
    </message>
    <message>
      <source>That went on until each had {fewest} uses and {share:.0%} of all, and no two were within a cosine distance of {limit}, corrected for their sizes.</source>
      <translation>合并到每个都至少有 {fewest} 个用例、占全部的 {share:.0%}，且任意两个的余弦距离（按聚类大小校正）都大于 {limit} 为止。</translation>
    </message>
    <message>
      <source>That went on until {count} were left, as was asked.</source>
      <translation>合并到只剩指定的 {count} 个为止。</translation>
    </message>
    <message>
      <source>That would be {count:,} lines, and a chart holds {most}. Select fewer documents, or pool them into groups.</source>
      <translation>这样会有 {count:,} 条线，而一张图最多 {most} 条。请少选一些文档，或把它们合并成组。</translation>
    </message>
    <message>
      <source>The 95% intervals are cautious: p is the test of a change. It is not corrected for the number of periods.</source>
      <translation>95% 区间偏保守：是否有变化，以 p 值为准。p 值未按时期数校正。</translation>
    </message>
    <message>
      <source>The 95% intervals come from resampling each group's documents, or blocks of text if documents are few. A group needs two words of X and of Y.</source>
      <translation>95% 区间来自对各组文档的重抽样；文档较少时改用文本块。每组需有 X 和 Y 的词各两个。</translation>
    </message>
    <message>
      <source>The 95% intervals come from resampling each group's units. A group needs two words of X and of Y.</source>
      <translation>95% 区间来自对各组单位的重抽样。每组须有 X 和 Y 的词各两个。</translation>
    </message>
    <message>
      <source>The address of a Dask scheduler, for sweeps and repeats. Leave it empty to use this computer only.</source>
      <translation>Dask 调度器的地址，用于参数扫描和重复训练。留空则只使用本机。</translation>
    </message>
    <message>
      <source>The amount added to every count.</source>
      <translation>加到每个计数上的数值。</translation>
    </message>
    <message>
      <source>The answer is {answer}.</source>
      <translation>答案是 {answer}。</translation>
    </message>
    <message>
      <source>The answer is “{value}”, which is no number to type. Give the question options.</source>
      <translation>答案是“{value}”，不是可以填写的数。请为这道题列出选项。</translation>
    </message>
    <message>
      <source>The bars are 95% intervals.</source>
      <translation>误差线表示 95% 区间。</translation>
    </message>
    <message>
      <source>The baseline “{name}” is none of the groups. Choose one of: {groups}.</source>
      <translation>基准“{name}”不是其中任何一组。请从这些组中选择：{groups}。</translation>
    </message>
    <message>
      <source>The best {count:,} of {searched:,} passages.</source>
      <translation>{searched:,} 个段落中最相近的 {count:,} 个。</translation>
    </message>
    <message>
      <source>The best {count}</source>
      <translation>前 {count} 个</translation>
    </message>
    <message>
      <source>The blank's query, made from the word before it</source>
      <translation>空位的查询向量，由它前面的词算出</translation>
    </message>
    <message>
      <source>The clipboard holds no text. Copy some first.</source>
      <translation>剪贴板里没有文本。请先复制一些。</translation>
    </message>
    <message>
      <source>The cluster could not finish a run ({cause}). Check that its workers are up, with this version of wvstudio installed.</source>
      <translation>集群未能完成一次训练（{cause}）。请确认工作节点正在运行，且装有同一版本的 wvstudio。</translation>
    </message>
    <message>
      <source>The column that groups the documents</source>
      <translation>用来给文档分组的列</translation>
    </message>
    <message>
      <source>The column that “{name}” goes in</source>
      <translation>把“{name}”写入哪一列</translation>
    </message>
    <message>
      <source>The column to filter by</source>
      <translation>用于筛选的列</translation>
    </message>
    <message>
      <source>The column “{name}” came with the text, and stays as it is. Use another name.</source>
      <translation>“{name}”列是文本自带的，不能更改。请换一个名称。</translation>
    </message>
    <message>
      <source>The column “{name}” counts whole numbers or years. Choose a whole number as the width.</source>
      <translation>“{name}”列按整数或年份计。请用整数作为跨度。</translation>
    </message>
    <message>
      <source>The column “{name}” differs between the parts of a book, so it would be lost. Remove it first.</source>
      <translation>“{name}”列在一本书的各部分之间取值不同，因此会丢失。请先移除该列。</translation>
    </message>
    <message>
      <source>The column “{name}” gives only months or years. Choose longer periods.</source>
      <translation>“{name}”列只有月份或年份。请选择更长的时期。</translation>
    </message>
    <message>
      <source>The column “{name}” has no days or months. Choose years, or a width.</source>
      <translation>“{name}”列没有日或月。请选择按年，或指定跨度。</translation>
    </message>
    <message>
      <source>The column “{name}” has no numbers or dates, so it has no periods and no order. Use its values as they are.</source>
      <translation>“{name}”列没有数字或日期，因此不能划分时期或比较大小。请直接使用它的值。</translation>
    </message>
    <message>
      <source>The company of “{word}” was not tested: it is too rare in one of these groups.</source>
      <translation>未检验“{word}”的上下文：它在其中一组里太罕见。</translation>
    </message>
    <message>
      <source>The computer ran out of memory. Raise the minimum count, or use fewer dimensions.</source>
      <translation>计算机内存不足。请提高最低词频，或减少维数。</translation>
    </message>
    <message>
      <source>The corpus was {title}, with {words:,} words in {documents:,} documents.</source>
      <translation>语料是 {title}，共 {documents:,} 篇文档、{words:,} 个词。</translation>
    </message>
    <message>
      <source>The corrupted window's hidden layer, less the true one's.</source>
      <translation>被替换窗口的隐藏层减去真实窗口的隐藏层。</translation>
    </message>
    <message>
      <source>The cost of a step</source>
      <translation>每一步的用时</translation>
    </message>
    <message>
      <source>The deeper a word's colour, the more it surprised the model.</source>
      <translation>词的颜色越深，模型对它越感到意外。</translation>
    </message>
    <message>
      <source>The disk has no room for {name} in {folder}. Free some space, or name a folder on another disk in the environment variable HF_HOME.</source>
      <translation>磁盘空间不足，无法把 {name} 存入 {folder}。请腾出空间，或在环境变量 HF_HOME 中指定另一个磁盘上的文件夹。</translation>
    </message>
    <message>
      <source>The document</source>
      <translation>文档</translation>
    </message>
    <message>
      <source>The documents already have a column “{name}”, so that of {file} is called “{new_name}”.</source>
      <translation>文档已有“{name}”列，因此 {file} 中的同名列改称“{new_name}”。</translation>
    </message>
    <message>
      <source>The documents are few, so blocks of text are the unit of the test ({count:,} in all). It then speaks of these documents only.</source>
      <translation>文档太少，因此检验单位是文本块（共 {count:,} 个）。这时检验只说明这些文档本身。</translation>
    </message>
    <message>
      <source>The documents are few, so blocks of text stand in for them. The test then speaks of these documents only.</source>
      <translation>文档太少，因此改用文本块。这时检验的结论只适用于这几篇文档。</translation>
    </message>
    <message>
      <source>The documents have been divided anew, so they have other ids.</source>
      <translation>文档已重新划分，因此编号已改变。</translation>
    </message>
    <message>
      <source>The documents have no column “{name}”. They have: {columns}.</source>
      <translation>文档没有“{name}”列。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>The documents or their columns have changed since this was found.</source>
      <translation>得出此结果之后，文档或其列已有改动。</translation>
    </message>
    <message>
      <source>The documents were those with {conditions}.</source>
      <translation>所用文档满足{conditions}。</translation>
    </message>
    <message>
      <source>The documents were those with {conditions}: {count:,} of {total:,}, with {words:,} words.</source>
      <translation>所用文档满足{conditions}：{total:,} 篇中的 {count:,} 篇，共 {words:,} 词。</translation>
    </message>
    <message>
      <source>The documents' column</source>
      <translation>文档的列</translation>
    </message>
    <message>
      <source>The dot is from all the selected documents, and the line is the 90% interval for a fresh repeat.</source>
      <translation>圆点来自全部所选文档，线段是再重复一次的 90% 预测区间。</translation>
    </message>
    <message>
      <source>The dot is the run itself, and the line holds 90% of the repeats.</source>
      <translation>圆点是本次训练，线段涵盖 90% 的重复结果。</translation>
    </message>
    <message>
      <source>The dot is the run itself, and the line is the 90% interval for a fresh repeat.</source>
      <translation>圆点是这次训练本身，线段是再重复一次的 90% 预测区间。</translation>
    </message>
    <message>
      <source>The download of {name} was cut short or damaged. Check the network, and try again.</source>
      <translation>{name} 的下载中断或已损坏。请检查网络后重试。</translation>
    </message>
    <message>
      <source>The effect is {effect:.2f}, with p = {p:.2g}. Above 0, X leans to A and Y to B.</source>
      <translation>效应量为 {effect:.2f}，p = {p:.2g}。大于 0 表示 X 偏向 A、Y 偏向 B。</translation>
    </message>
    <message>
      <source>The error in the scores of the words at that distance.</source>
      <translation>处在该距离的词的分数的误差。</translation>
    </message>
    <message>
      <source>The errors, carried back through W′, × that position's u.</source>
      <translation>误差经 W′ 反向传回，再乘以该位置的 u。</translation>
    </message>
    <message>
      <source>The examples that this sentence makes</source>
      <translation>这个句子产生的样本</translation>
    </message>
    <message>
      <source>The file names look like {pattern}.</source>
      <translation>文件名的模式可能是 {pattern}。</translation>
    </message>
    <message>
      <source>The file names share no shape. Write a pattern for them, such as {example}.</source>
      <translation>文件名没有共同的模式。请写出一个，例如 {example}。</translation>
    </message>
    <message>
      <source>The file to preview</source>
      <translation>要预览的文件</translation>
    </message>
    <message>
      <source>The file {file} of the pretrained model {name} is cut short or damaged.</source>
      <translation>预训练模型 {name} 的文件 {file} 不完整或已损坏。</translation>
    </message>
    <message>
      <source>The files of the pretrained model {name} are not those that the run was made with.</source>
      <translation>预训练模型 {name} 的文件与生成这条训练记录时所用的不同。</translation>
    </message>
    <message>
      <source>The files' encoding, such as gb18030; detected for each file if left empty.</source>
      <translation>文件的编码，例如 gb18030；留空则对每个文件自动检测。</translation>
    </message>
    <message>
      <source>The first of its {count:,} sentences:</source>
      <translation>全文共 {count:,} 个句子，开头几句是：</translation>
    </message>
    <message>
      <source>The first side</source>
      <translation>对比项 A</translation>
    </message>
    <message>
      <source>The first {shown} of {total:,}. Show all…</source>
      <translation>共 {total:,} 处，这里是前 {shown} 处。显示全部…</translation>
    </message>
    <message>
      <source>The formula ${formula}$ cannot be typeset. Check its LaTeX, and keep Chinese words outside it.</source>
      <translation>公式 ${formula}$ 无法排版。请检查 LaTeX 写法，并把中文写在公式之外。</translation>
    </message>
    <message>
      <source>The framed word is the centre, and the tinted words are its context. Click a word to move there.</source>
      <translation>带框的是中心词，带底色的是它的上下文。点击一个词可把窗口移过去。</translation>
    </message>
    <message>
      <source>The full softmax is exact; the others are much faster on many words.</source>
      <translation>完整 softmax 是精确的；词很多时，另外两种快得多。</translation>
    </message>
    <message>
      <source>The gap to the training loss is what it has learned by heart.</source>
      <translation>它与训练损失的差距，来自模型死记硬背的部分（过拟合）。</translation>
    </message>
    <message>
      <source>The goal holds before any training.</source>
      <translation>还没训练，目标就已经达到了。</translation>
    </message>
    <message>
      <source>The goal is not reached in {count} presses of {button}: {figures}.</source>
      <translation>点击“{button}” {count} 次后仍未达到目标：{figures}。</translation>
    </message>
    <message>
      <source>The goal is reached, but lost again at press {count} of {button}: {figures}.</source>
      <translation>目标曾经达到，但第 {count} 次点击“{button}”后又不满足了：{figures}。</translation>
    </message>
    <message>
      <source>The group that distances are measured from</source>
      <translation>作为距离起点的组</translation>
    </message>
    <message>
      <source>The groups and the lines are both by “{column}”. Choose two different columns.</source>
      <translation>分组和分线用的都是“{column}”。请选择两个不同的列。</translation>
    </message>
    <message>
      <source>The groups give equal numbers where they can, and a sense's share of all uses allows for that.</source>
      <translation>各组尽量抽取相同的数量，义项在全部用例中的占比已据此加权。</translation>
    </message>
    <message>
      <source>The groups were {groups}.</source>
      <translation>各组是：{groups}。</translation>
    </message>
    <message>
      <source>The header says {claimed} words, but there are {found}.</source>
      <translation>文件头声明有 {claimed} 个词，实际有 {found} 个。</translation>
    </message>
    <message>
      <source>The header says {dim} dimensions.</source>
      <translation>文件头声明有 {dim} 维。</translation>
    </message>
    <message>
      <source>The hidden layer, hardtanh(d + H x)</source>
      <translation>隐藏层 hardtanh(d + H x)</translation>
    </message>
    <message>
      <source>The hidden layer, tanh(d + H x)</source>
      <translation>隐藏层 tanh(d + H x)</translation>
    </message>
    <message>
      <source>The horizontal axis: words at one end - words at the other</source>
      <translation>横轴：一端的词 - 另一端的词</translation>
    </message>
    <message>
      <source>The input vector u of the word at each position</source>
      <translation>每个位置上的词的输入向量 u</translation>
    </message>
    <message>
      <source>The interval is from the spread of {count} retrainings on resampled documents, or blocks of text if documents are few.</source>
      <translation>区间来自在重抽样文档（文档较少时为文本块）上 {count} 次重新训练的离散程度。</translation>
    </message>
    <message>
      <source>The interval is from the spread of {count} retrainings on text resampled by {unit}.</source>
      <translation>区间来自 {count} 次重新训练的离散程度，每次的文本按 {unit} 重抽样。</translation>
    </message>
    <message>
      <source>The interval is from {count} resamples of the units.</source>
      <translation>区间来自对单位的 {count} 次重抽样。</translation>
    </message>
    <message>
      <source>The intervals are 90% prediction intervals for a fresh repeat, from Student's t.</source>
      <translation>区间是再重复一次的 90% 预测区间，基于 t 分布。</translation>
    </message>
    <message>
      <source>The intervals are the 5% and 95% quantiles of the repeats.</source>
      <translation>区间是各次重复的 5% 和 95% 分位数。</translation>
    </message>
    <message>
      <source>The keys k of {shown} of the {count} words</source>
      <translation>{count} 个词中 {shown} 个的键向量 k</translation>
    </message>
    <message>
      <source>The language will change at the next start, since work is under way.</source>
      <translation>由于有任务正在进行，语言将在下次启动时切换。</translation>
    </message>
    <message>
      <source>The last of them, after one more step</source>
      <translation>其中最后一个，再经过一步变换</translation>
    </message>
    <message>
      <source>The last x, normed and multiplied by g</source>
      <translation>最后的 x，归一化后乘以 g</translation>
    </message>
    <message>
      <source>The lesson has no run “{name}”. It has: {names}.</source>
      <translation>本课没有训练记录“{name}”。现有的是：{names}。</translation>
    </message>
    <message>
      <source>The lesson has only the first {count:,} sentences.</source>
      <translation>本课只保留了前 {count:,} 个句子。</translation>
    </message>
    <message>
      <source>The lesson has only the last {count} runs.</source>
      <translation>本课只保留了最后 {count} 条训练记录。</translation>
    </message>
    <message>
      <source>The line never ends.</source>
      <translation>这一行没有结尾。</translation>
    </message>
    <message>
      <source>The list's name</source>
      <translation>词单名称</translation>
    </message>
    <message>
      <source>The list's words and phrases, with commas between</source>
      <translation>词单中的词和短语，用逗号分隔</translation>
    </message>
    <message>
      <source>The lists have the first {shown:,} of {count:,} groups. Select fewer documents to reach the others.</source>
      <translation>列表中只有 {count:,} 个分组里的前 {shown:,} 个。少选一些文档，就能找到其余的。</translation>
    </message>
    <message>
      <source>The loss L is {loss}, and ∇ is its gradient.</source>
      <translation>损失 L 为 {loss}，∇ 表示它的梯度。</translation>
    </message>
    <message>
      <source>The loss L needs only the true words and the noise words (✗), which are drawn with probability q. σ(z) = 1 / (1 + exp(−z)).</source>
      <translation>损失 L 只用到原词和按概率 q 抽出的噪声词（✗）。σ(z) = 1 / (1 + exp(−z))。</translation>
    </message>
    <message>
      <source>The loss appears here. It falls as the model learns.</source>
      <translation>损失会显示在这里。模型学得越好，它就越低。</translation>
    </message>
    <message>
      <source>The loss for one predicted word. A dot is a step, and the line joins the epochs' means.</source>
      <translation>每预测一个词的损失。一个点是一步，折线连接各轮的平均值。</translation>
    </message>
    <message>
      <source>The loss is 0 already, so nothing changed. An untrained model shows more.</source>
      <translation>损失已经是 0，所以没有任何改变。换成未训练的模型会看得更清楚。</translation>
    </message>
    <message>
      <source>The map appears with the first vectors.</source>
      <translation>有了第一批向量后，词图就会出现。</translation>
    </message>
    <message>
      <source>The map is settling</source>
      <translation>正在整理词图</translation>
    </message>
    <message>
      <source>The map, the loss and your questions</source>
      <translation>词图、损失曲线和提问</translation>
    </message>
    <message>
      <source>The mask's query</source>
      <translation>掩码的查询</translation>
    </message>
    <message>
      <source>The mask's vector after each layer</source>
      <translation>每一层之后掩码的向量</translation>
    </message>
    <message>
      <source>The minimum count of {minimum} keeps {known:,} words, {share:.1%} of the text.</source>
      <translation>最低词频 {minimum} 保留了 {known:,} 个词，占文本的 {share:.1%}。</translation>
    </message>
    <message>
      <source>The mixture gives {run} a weight of {weight:.2f}.</source>
      <translation>混合模型给 {run} 的权重为 {weight:.2f}。</translation>
    </message>
    <message>
      <source>The model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>The model found nothing to count: no two known words go together in a sentence. Check the sentence setting, or lower the minimum count.</source>
      <translation>模型没有可统计的内容：没有任何句子同时含有两个已知词。请检查分句设置，或降低最低词频。</translation>
    </message>
    <message>
      <source>The model found nothing to learn from: no sentence has two known words left. Check the sentence setting, or lower the minimum count or the subsampling.</source>
      <translation>模型没有可学的内容：没有一个句子还剩两个已知的词。请检查分句设置，或降低最低词频、减少下采样。</translation>
    </message>
    <message>
      <source>The model panel now has the settings of {run}. Change them, and click Train.</source>
      <translation>模型面板已换成 {run} 的设置。修改后点击“训练”。</translation>
    </message>
    <message>
      <source>The model read each word alone, and its last layer was averaged.</source>
      <translation>模型单独读取每个词，取其最后一层的平均值。</translation>
    </message>
    <message>
      <source>The model reads the n − 1 words before the blank.</source>
      <translation>模型读取空位前的 n − 1 个词。</translation>
    </message>
    <message>
      <source>The model to step through. A run is copied, and stays as it is</source>
      <translation>要单步训练的模型。用的是训练记录的副本，原记录不变</translation>
    </message>
    <message>
      <source>The model to train.</source>
      <translation>要训练的模型。</translation>
    </message>
    <message>
      <source>The model was retrained {count} times, each with a new seed, on {text}.</source>
      <translation>模型在{text}上重新训练了 {count} 次，每次使用新的随机种子。</translation>
    </message>
    <message>
      <source>The model {model} does not take {flag}. Leave it out, or choose a model that does with --model: {models}.</source>
      <translation>模型“{model}”不接受 {flag}。请去掉它，或用 --model 选择接受它的模型：{models}。</translation>
    </message>
    <message>
      <source>The model {name} cannot be used. {reason} Choose a BERT, DistilBERT, RoBERTa, XLM-R or MPNet model that has the files model.safetensors and tokenizer.json.</source>
      <translation>无法使用模型 {name}。{reason}请选择带有 model.safetensors 和 tokenizer.json 文件的 BERT、DistilBERT、RoBERTa、XLM-R 或 MPNet 模型。</translation>
    </message>
    <message>
      <source>The model {name} is gated. Accept its terms on Hugging Face and put your token in the environment variable HF_TOKEN, or choose another model.</source>
      <translation>模型 {name} 需要授权。请在 Hugging Face 上接受它的条款，并把你的令牌写入环境变量 HF_TOKEN，或另选一个模型。</translation>
    </message>
    <message>
      <source>The model {name} is not on this computer, and the environment variable HF_HUB_OFFLINE forbids downloads. Unset it, or give a model's folder.</source>
      <translation>这台计算机上没有模型 {name}，而环境变量 HF_HUB_OFFLINE 禁止下载。请取消该变量，或给出模型的文件夹。</translation>
    </message>
    <message>
      <source>The model's name on Hugging Face, such as google-bert/bert-base-uncased:</source>
      <translation>模型在 Hugging Face 上的名称，例如 google-bert/bert-base-uncased：</translation>
    </message>
    <message>
      <source>The name of this group of documents</source>
      <translation>这组文档的名字</translation>
    </message>
    <message>
      <source>The name or number of the table's column that holds the text.</source>
      <translation>表格中存放文本的列的名称或序号。</translation>
    </message>
    <message>
      <source>The name or number of the table's column that sorts rows into groups.</source>
      <translation>表格中用来给各行分组的列的名称或序号。</translation>
    </message>
    <message>
      <source>The name “{name}” is already in use. Choose another.</source>
      <translation>名称“{name}”已被使用。请另选一个。</translation>
    </message>
    <message>
      <source>The neighbours and the map by the pretrained model, which read other text</source>
      <translation>根据预训练模型得出近邻和词图；它读的是别的文本</translation>
    </message>
    <message>
      <source>The neighbours and the map by this text alone</source>
      <translation>只根据这份文本得出近邻和词图</translation>
    </message>
    <message>
      <source>The neighbours and the map by this text and the pretrained model together</source>
      <translation>根据这份文本和预训练模型共同得出近邻和词图</translation>
    </message>
    <message>
      <source>The new work is kept in {copy}. Move that beside the project, and then: wvstudio train {file} --resume</source>
      <translation>新成果已保存在 {copy}。请把它移到项目旁边，然后运行：wvstudio train {file} --resume</translation>
    </message>
    <message>
      <source>The new work is kept in {copy}. When there is room: wvstudio train {file} --resume</source>
      <translation>新成果已保存在 {copy}。空间足够后请运行：wvstudio train {file} --resume</translation>
    </message>
    <message>
      <source>The next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>The number of senses</source>
      <translation>义项的数目</translation>
    </message>
    <message>
      <source>The number of senses was asked for, not found.</source>
      <translation>义项的数目是指定的，不是分析得出的。</translation>
    </message>
    <message>
      <source>The number of slices must be 2 or more.</source>
      <translation>等分的段数至少为 2。</translation>
    </message>
    <message>
      <source>The order of the lines</source>
      <translation>例句的顺序</translation>
    </message>
    <message>
      <source>The original</source>
      <translation>原文</translation>
    </message>
    <message>
      <source>The other settings stay as in the last run. Reset chooses them from the text.</source>
      <translation>其他设置与上一次训练相同。点击“重置”可重新根据文本选择。</translation>
    </message>
    <message>
      <source>The output weights</source>
      <translation>输出权重</translation>
    </message>
    <message>
      <source>The page before</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>The part {name} is left out. {reason}</source>
      <translation>未能使用组成部分 {name}。{reason}</translation>
    </message>
    <message>
      <source>The pattern of the file names</source>
      <translation>文件名的模式</translation>
    </message>
    <message>
      <source>The pattern {pattern} cannot be used. Give each column a name of its own, in braces, as in {example}.</source>
      <translation>无法使用模式 {pattern}。请给每一列起一个不同的名字，写在花括号里，例如 {example}。</translation>
    </message>
    <message>
      <source>The penalty adds 2λ × the weight, in each matrix.</source>
      <translation>在每个矩阵中，惩罚项再加上 2λ × 该权重。</translation>
    </message>
    <message>
      <source>The periods</source>
      <translation>时期</translation>
    </message>
    <message>
      <source>The perplexity is infinite: {zeros:,} of {tokens:,} words have probability 0, because the training text never has them there. Kneser-Ney smoothing avoids this.</source>
      <translation>困惑度为无穷大：{tokens:,} 个词中有 {zeros:,} 个概率为 0，因为它们在训练文本中从未这样出现过。Kneser-Ney 平滑可以避免这种情况。</translation>
    </message>
    <message>
      <source>The plane through {a}, {b} and {c}. The cosine of the two steps is {cosine:.2f}.</source>
      <translation>这是经过{a}、{b}和{c}的平面。两个箭头的余弦为 {cosine:.2f}。</translation>
    </message>
    <message>
      <source>The pretrained model has not read all the passages.</source>
      <translation>预训练模型尚未读完所有段落。</translation>
    </message>
    <message>
      <source>The pretrained model reads the passages, once.</source>
      <translation>预训练模型正在读取段落，只需读一遍。</translation>
    </message>
    <message>
      <source>The pretrained model reads these word pieces: {pieces}</source>
      <translation>预训练模型读到的词片：{pieces}</translation>
    </message>
    <message>
      <source>The pretrained model will have to read again next time: {reason}</source>
      <translation>下次预训练模型需要重新读取：{reason}</translation>
    </message>
    <message>
      <source>The pretrained model {model} answers blanks. It may have read this text, so nothing is truly held out from it.</source>
      <translation>填空由预训练模型 {model} 回答。它可能读过这份文本，所以对它而言没有真正的留出文本。</translation>
    </message>
    <message>
      <source>The pretrained models are ready.</source>
      <translation>预训练模型已就绪。</translation>
    </message>
    <message>
      <source>The project's own {name} is used, and not the file, which differs. Write ./{name} for that.</source>
      <translation>使用的是项目中的 {name}，而不是内容不同的同名文件。要用该文件，请写 ./{name}。</translation>
    </message>
    <message>
      <source>The results made from {run} went with it: {results}. Undo brings all back.</source>
      <translation>由 {run} 得出的结果也一并删除了：{results}。撤销可以全部恢复。</translation>
    </message>
    <message>
      <source>The right answer</source>
      <translation>正确答案</translation>
    </message>
    <message>
      <source>The right option depends on chance: it is “{usual}”, but “{other}” with seed {seed}.</source>
      <translation>正确的选项取决于随机因素：通常是“{usual}”，随机种子为 {seed} 时却是“{other}”。</translation>
    </message>
    <message>
      <source>The row does not begin with a word.</source>
      <translation>这一行不以词开头。</translation>
    </message>
    <message>
      <source>The row has {found} numbers, not {dim}.</source>
      <translation>这一行有 {found} 个数，而不是 {dim} 个。</translation>
    </message>
    <message>
      <source>The row is cut short.</source>
      <translation>这一行不完整。</translation>
    </message>
    <message>
      <source>The run goes on to its end. How many epochs beyond that?</source>
      <translation>这次训练会先进行到结束。之后再加多少轮？</translation>
    </message>
    <message>
      <source>The run that generates</source>
      <translation>用来生成的模型</translation>
    </message>
    <message>
      <source>The run whose vectors are used</source>
      <translation>使用哪次训练的词向量</translation>
    </message>
    <message>
      <source>The run {run} is not in this project.</source>
      <translation>训练记录 {run} 不在本项目中。</translation>
    </message>
    <message>
      <source>The same 15 sentences in Chinese.</source>
      <translation>同样的 15 个句子，中文版。</translation>
    </message>
    <message>
      <source>The same for all</source>
      <translation>各语言相同</translation>
    </message>
    <message>
      <source>The same for every word</source>
      <translation>对每个词做同样的计算</translation>
    </message>
    <message>
      <source>The saved weights of {run} do not fit this text. Train it anew.</source>
      <translation>{run} 保存的权重与这份文本不符。请重新训练。</translation>
    </message>
    <message>
      <source>The score is a · h. It ranks words, and is no probability.</source>
      <translation>分数是 a · h。它用来给词排序，不是概率。</translation>
    </message>
    <message>
      <source>The second side</source>
      <translation>对比项 B</translation>
    </message>
    <message>
      <source>The selected documents do not use “{word}”. Loosen the selection.</source>
      <translation>所选文档没有用到“{word}”。请放宽选择条件。</translation>
    </message>
    <message>
      <source>The selected documents must use {fewest} words of X, and of Y, at least {count} times each. Too rare there: {words}. Add words, or loosen the selection.</source>
      <translation>所选文档中，X 和 Y 各须有 {fewest} 个词至少出现 {count} 次。在其中太罕见的词：{words}。请添加词语，或放宽选择条件。</translation>
    </message>
    <message>
      <source>The selection {conditions} leaves out all of one of these groups: {names}. Loosen it.</source>
      <translation>选择条件{conditions}把这些组中的某一组全部排除了：{names}。请放宽选择条件。</translation>
    </message>
    <message>
      <source>The sentences that best show its use in each period or group.</source>
      <translation>最能体现它在各时期或各组中用法的句子。</translation>
    </message>
    <message>
      <source>The setting to vary</source>
      <translation>要改变的设置</translation>
    </message>
    <message>
      <source>The share of the text that is kept back to test the models; 0 for none.</source>
      <translation>留作测试模型之用的文本比例；0 表示不留出。</translation>
    </message>
    <message>
      <source>The share of units dropped at each step, against overfitting.</source>
      <translation>每一步被丢弃的单元比例，用来防止过拟合。</translation>
    </message>
    <message>
      <source>The size of the hidden layer. A transformer has one in each of its layers.</source>
      <translation>隐藏层的大小。Transformer 的每一层都有一个隐藏层。</translation>
    </message>
    <message>
      <source>The software was wvstudio {version}.</source>
      <translation>所用软件为 wvstudio {version}。</translation>
    </message>
    <message>
      <source>The starting vectors are blended in too, most for the rarest words.</source>
      <translation>初始向量也参与融合，词越罕见，其权重越大。</translation>
    </message>
    <message>
      <source>The table's column</source>
      <translation>表格的列</translation>
    </message>
    <message>
      <source>The temperature must be a number from 0 to 100.</source>
      <translation>温度必须是 0 到 100 之间的数。</translation>
    </message>
    <message>
      <source>The temperature must be a number from 0.01 to 100.</source>
      <translation>温度必须是 0.01 到 100 之间的数。</translation>
    </message>
    <message>
      <source>The text has been read anew, so the earlier runs no longer fit it.</source>
      <translation>文本已重新读取，先前的训练结果不再适用。</translation>
    </message>
    <message>
      <source>The text has no word between these words, so without smoothing there is no answer. Use Kneser-Ney, or a smaller n.</source>
      <translation>文本中从未有词出现在这些词之间，不加平滑就无法回答。请使用 Kneser-Ney 或更小的 n。</translation>
    </message>
    <message>
      <source>The text has “{word}”. The sentence is from the held-out text.</source>
      <translation>原文是“{word}”。这个句子来自留出文本。</translation>
    </message>
    <message>
      <source>The text has “{word}”. Training saw this sentence.</source>
      <translation>原文是“{word}”。训练时见过这句话。</translation>
    </message>
    <message>
      <source>The text is too small to estimate Kneser-Ney's discounts at order {orders}, so 0.5, 1 and 1.5 are used there.</source>
      <translation>文本太小，无法估计第 {orders} 阶的 Kneser-Ney 折扣，因此改用 0.5、1 和 1.5。</translation>
    </message>
    <message>
      <source>The text never has “{history}”, so every word gets the same share.</source>
      <translation>文本中从未出现“{history}”，所以每个词的概率都相同。</translation>
    </message>
    <message>
      <source>The text never has “{history}”, so the answer comes from fewer words.</source>
      <translation>文本中从未出现“{history}”，所以回答依据的是更短的上文。</translation>
    </message>
    <message>
      <source>The text never has “{history}”, so without smoothing there is no answer. Use Kneser-Ney, or a smaller n.</source>
      <translation>文本中从未出现“{history}”，不加平滑就无法回答。请使用 Kneser-Ney 或更小的 n。</translation>
    </message>
    <message>
      <source>The text of {run} never has “{phrase}” beside a known word. Try its words one at a time.</source>
      <translation>在 {run} 的文本里，“{phrase}”从未与已知词一起出现。请逐个查询其中的词。</translation>
    </message>
    <message>
      <source>The text's language as a code, such as de or ja; identified for each file if left empty.</source>
      <translation>文本的语言代码，如 de 或 ja；留空则逐个文件识别。</translation>
    </message>
    <message>
      <source>The text's own vectors can search without it.</source>
      <translation>用文本自己的向量检索则不需要它。</translation>
    </message>
    <message>
      <source>The text's own vectors have no borrowed knowledge. Ask for one of the two.</source>
      <translation>文本自己的词向量不含借用的知识。两者只能选一个。</translation>
    </message>
    <message>
      <source>The texts and projects that you open will be listed here.</source>
      <translation>打开过的文本和项目会列在这里。</translation>
    </message>
    <message>
      <source>The tinted words are those that this run read.</source>
      <translation>带底色的词是这个模型读到的词。</translation>
    </message>
    <message>
      <source>The two groups share documents. Choose two that do not.</source>
      <translation>这两组有共同的文档。请选择互不重叠的两组。</translation>
    </message>
    <message>
      <source>The two losses are close, so what it learned holds for new text.</source>
      <translation>两条曲线很接近，说明学到的规律也适用于新文本。</translation>
    </message>
    <message>
      <source>The two sides share fewer than three words, so they cannot be compared.</source>
      <translation>两边共有的词不足三个，无法比较。</translation>
    </message>
    <message>
      <source>The two vectors h have a cosine of {cosine:.2f}.</source>
      <translation>两个向量 h 的余弦是 {cosine:.2f}。</translation>
    </message>
    <message>
      <source>The unit of the test is a stretch of neighbouring documents, since those are alike ({count:,} units).</source>
      <translation>相邻的文档彼此相似，因此检验单位是一段相邻的文档（{count:,} 个单位）。</translation>
    </message>
    <message>
      <source>The unit of the test is the document ({count:,} in all).</source>
      <translation>检验单位是文档（共 {count:,} 个）。</translation>
    </message>
    <message>
      <source>The unit of the test is the documents with one value of “{column}” ({count:,} units).</source>
      <translation>检验单位是“{column}”取值相同的文档（{count:,} 个单位）。</translation>
    </message>
    <message>
      <source>The unit: what the test shuffles between the groups</source>
      <translation>单位：检验时在各组之间置换的对象</translation>
    </message>
    <message>
      <source>The uses are too alike to make {count} senses.</source>
      <translation>这些用例太相似，分不出 {count} 个义项。</translation>
    </message>
    <message>
      <source>The uses were cut into up to {first} clusters by Ward's method, and the two whose centres were most alike were joined, again and again.</source>
      <translation>先用 Ward 法把用例分成至多 {first} 个聚类，再反复合并中心最相似的两个。</translation>
    </message>
    <message>
      <source>The values to try</source>
      <translation>要尝试的取值</translation>
    </message>
    <message>
      <source>The vectors are an SVD of the whole text. A run is used only if it was trained on all the selected documents.</source>
      <translation>所用向量是对全文做 SVD 得到的。训练记录只有见过全部所选文档，才会被使用。</translation>
    </message>
    <message>
      <source>The vectors are “{name}”, which were imported, and not trained here.</source>
      <translation>所用的词向量是导入的“{name}”，并非在这里训练。</translation>
    </message>
    <message>
      <source>The vectors nearly all point one way (median cosine {median:.2f}), so neighbours mean little. Train for more epochs, or on more text.</source>
      <translation>向量几乎都指向同一方向（余弦中位数 {median:.2f}），近邻意义不大。请增加轮数，或使用更多文本。</translation>
    </message>
    <message>
      <source>The vectors of “{run}” are joined with no pretrained model's.</source>
      <translation>“{run}”的词向量没有结合任何预训练模型。</translation>
    </message>
    <message>
      <source>The vectors of “{run}” join this text's own with those of the pretrained model {model}.</source>
      <translation>“{run}”的词向量结合了这份文本自己的词向量和预训练模型 {model} 的词向量。</translation>
    </message>
    <message>
      <source>The vectors themselves.</source>
      <translation>图中即向量本身。</translation>
    </message>
    <message>
      <source>The vectors to start from</source>
      <translation>初始向量</translation>
    </message>
    <message>
      <source>The vectors were an SVD of the whole text's PPMI, with a window of {window} and {dim} dimensions.</source>
      <translation>词向量由全文的 PPMI 经 SVD 得到，窗口为 {window}，维数为 {dim}。</translation>
    </message>
    <message>
      <source>The vectors were those of “{run}”, trained on {text}: {models}.</source>
      <translation>向量来自“{run}”，训练文本是{text}：{models}。</translation>
    </message>
    <message>
      <source>The vectors {name} are too large to be kept in the project, and {file} is gone or has changed. Put the original back, or beside the project.</source>
      <translation>词向量 {name} 太大，没有存入项目，而 {file} 已不存在或已被改动。请把原文件放回原处，或放在项目旁边。</translation>
    </message>
    <message>
      <source>The vectors, moving</source>
      <translation>词向量的移动</translation>
    </message>
    <message>
      <source>The version that saved this run did not record whether it was trained further. If it was, the command gives a somewhat different run.</source>
      <translation>保存这次训练的版本没有记录它是否追加过训练。如果追加过，这条命令得到的结果会略有不同。</translation>
    </message>
    <message>
      <source>The vertical axis: words at one end - words at the other</source>
      <translation>纵轴：一端的词 - 另一端的词</translation>
    </message>
    <message>
      <source>The vocabulary covers {covered} of the {total} items in {file}, too few for a score. Use a test in the text's language, or a larger text.</source>
      <translation>词汇表只覆盖 {file} 的 {total} 项中的 {covered} 项，不足以评分。请换用与文本语言相同的测试，或使用更大的文本。</translation>
    </message>
    <message>
      <source>The weight must be a number from 0 to 1.</source>
      <translation>权重必须是 0 到 1 之间的数。</translation>
    </message>
    <message>
      <source>The weights of epoch {epoch} are kept: its held-out loss was lowest.</source>
      <translation>保留了第 {epoch} 轮的权重：它的留出损失最低。</translation>
    </message>
    <message>
      <source>The whole sentence</source>
      <translation>整个句子</translation>
    </message>
    <message>
      <source>The whole text, with how often each sentence occurs:</source>
      <translation>全部文本，以及每个句子出现的次数：</translation>
    </message>
    <message>
      <source>The whole text:</source>
      <translation>全部文本：</translation>
    </message>
    <message>
      <source>The width of a period must be a number above 0.</source>
      <translation>时期的跨度必须是大于 0 的数。</translation>
    </message>
    <message>
      <source>The width of a period; years for dates</source>
      <translation>每个时期的跨度；日期以年计</translation>
    </message>
    <message>
      <source>The window on the sentence</source>
      <translation>句子上的窗口</translation>
    </message>
    <message>
      <source>The window's vectors, joined into x</source>
      <translation>窗口中各词的向量，拼接成 x</translation>
    </message>
    <message>
      <source>The word is cut into {pieces}. Its score is that of its first piece, plus the log of its share of the text's words that begin with that piece</source>
      <translation>这个词被切成 {pieces}。它的分数是第一个词片的分数，加上它在文本中以该词片开头的词里所占份额的对数</translation>
    </message>
    <message>
      <source>The word to explain</source>
      <translation>要解释的词</translation>
    </message>
    <message>
      <source>The word's output vector v; its dot product with h is the score</source>
      <translation>该词的输出向量 v；它与 h 的点积就是分数</translation>
    </message>
    <message>
      <source>The words hidden by “...” are read as unknown.</source>
      <translation>被“...”省略的词按未知词处理。</translation>
    </message>
    <message>
      <source>The words of your lists are always marked and labelled on the map.</source>
      <translation>词单中的词会始终在词图上标出。</translation>
    </message>
    <message>
      <source>The words of {file} were taken from {labels}.</source>
      <translation>{file} 的词取自 {labels}。</translation>
    </message>
    <message>
      <source>The work on {title} is not saved.</source>
      <translation>对 {title} 所做的工作尚未保存。</translation>
    </message>
    <message>
      <source>The worst misses</source>
      <translation>错得最多的题</translation>
    </message>
    <message>
      <source>The {count:,} groups had from {fewest:,} to {most:,} words each.</source>
      <translation>{count:,} 个组各有 {fewest:,} 至 {most:,} 个词。</translation>
    </message>
    <message>
      <source>The {count:,} words with enough occurrences had from 1,000 to 200,000 shuffles each, and the false discovery rate was held at 5% (Benjamini and Hochberg 1995).</source>
      <translation>出现次数足够的 {count:,} 个词各经过 1,000 至 200,000 次置换，错误发现率控制在 5%（Benjamini 和 Hochberg 1995）。</translation>
    </message>
    <message>
      <source>The {count:,} words with enough occurrences had from 100 to 200,000 shuffles each. A word was flagged if its q was at most 0.05 (Benjamini and Hochberg 1995) with two standard errors of its p to spare, and its cosine distance, less the mean under shuffling, was in the top {share:.0%} of the {peers} words nearest in count. Where over {drift:.0%} of the words had p &lt; 0.05, numbers and function words were not flagged.</source>
      <translation>出现次数足够的 {count:,} 个词各经过 100 至 200,000 次置换。一个词被标出的条件是：q 不超过 0.05（Benjamini 和 Hochberg 1995）且其 p 值留有两个标准误的余量；其余弦距离减去置换下的均值后，位于次数最接近的 {peers} 个词中的前 {share:.0%}。若超过 {drift:.0%} 的词 p &lt; 0.05，则不标出数字和虚词。</translation>
    </message>
    <message>
      <source>The {count} words that {run} moved furthest, beyond what is usual for words as common. A distance of 0 means that a word is as near to each other word as it was.</source>
      <translation>与词频相近的词相比，被 {run} 移动得最远的 {count} 个词。距离为 0 表示它与其他各词的远近都没有变。</translation>
    </message>
    <message>
      <source>The {model} model only counts, so it cannot start from other vectors. Choose one that learns, such as Recommended, or start from random vectors.</source>
      <translation>{model} 模型只做计数，不能从已有向量开始。请选择会学习的模型，例如“推荐”，或从随机向量开始。</translation>
    </message>
    <message>
      <source>Their cosine is {cosine:.3f}.</source>
      <translation>两者的余弦为 {cosine:.3f}。</translation>
    </message>
    <message>
      <source>Their mean</source>
      <translation>它们的平均值</translation>
    </message>
    <message>
      <source>Their meaning is borrowed from the pretrained model {name}.</source>
      <translation>段落的语义借自预训练模型 {name}。</translation>
    </message>
    <message>
      <source>Their products d ⊙ u, number by number</source>
      <translation>它们逐项相乘的结果 d ⊙ u</translation>
    </message>
    <message>
      <source>Their settings are the same.</source>
      <translation>它们的设置相同。</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>There are m = {count} context words.</source>
      <translation>上下文共有 m = {count} 个词。</translation>
    </message>
    <message>
      <source>There are no word lists yet. Lasso some words, or open “Word lists” above the map.</source>
      <translation>还没有词单。请用套索圈选一些词，或打开词图上方的“词单”。</translation>
    </message>
    <message>
      <source>There are {count} blanks. Keep one, and fill in the rest.</source>
      <translation>句中有 {count} 个空位。请只保留一个，把其余的填上。</translation>
    </message>
    <message>
      <source>There is no context left to read.</source>
      <translation>没有可读的上下文。</translation>
    </message>
    <message>
      <source>There is no document {id}. Their ids go from 0 to {last}.</source>
      <translation>没有编号为 {id} 的文档。编号从 0 到 {last}。</translation>
    </message>
    <message>
      <source>There is no encoding “{name}”. Try utf-8, gb18030, big5 or cp1252, or leave it to be detected.</source>
      <translation>没有名为“{name}”的编码。请试试 utf-8、gb18030、big5 或 cp1252，或留空以自动检测。</translation>
    </message>
    <message>
      <source>There is no field “{name}” here. Try: {near}.</source>
      <translation>这里没有“{name}”这个字段。可以试试：{near}。</translation>
    </message>
    <message>
      <source>There is no folder {name}. Give a model's folder, or its whole name on Hugging Face, such as google-bert/bert-base-uncased.</source>
      <translation>没有 {name} 这个文件夹。请给出模型的文件夹，或它在 Hugging Face 上的完整名称，例如 google-bert/bert-base-uncased。</translation>
    </message>
    <message>
      <source>There is no group “{name}”. Groups come from subfolders or from a table's group column; this text has: {groups}.</source>
      <translation>没有名为“{name}”的分组。分组来自子文件夹或表格的分组列；这份文本的分组有：{groups}。</translation>
    </message>
    <message>
      <source>There is no measure “{name}”. Try: {near}.</source>
      <translation>没有“{name}”这个量。可以试试：{near}。</translation>
    </message>
    <message>
      <source>There is no model “{name}”. Choose one of: {models}.</source>
      <translation>没有名为“{name}”的模型。请从中选择：{models}。</translation>
    </message>
    <message>
      <source>There is no ranking “{name}”. Use probability or lift.</source>
      <translation>没有“{name}”这种排序方式。请使用 probability 或 lift。</translation>
    </message>
    <message>
      <source>There is no setting “{name}”. Try: {near}.</source>
      <translation>没有名为“{name}”的设置。可以试试：{near}。</translation>
    </message>
    <message>
      <source>There is no unsaved work to recover.</source>
      <translation>没有可恢复的未保存工作。</translation>
    </message>
    <message>
      <source>There is no {kind} “{name}”. This project has: {names}.</source>
      <translation>没有名为“{name}”的{kind}。本项目有：{names}。</translation>
    </message>
    <message>
      <source>There is not enough memory to open {file}. Close other programs, or raise the limit on this one's memory.</source>
      <translation>内存不足，无法打开 {file}。请关闭其他程序，或放宽本程序的内存限制。</translation>
    </message>
    <message>
      <source>There is unsaved work on {title} from {time}, when the studio did not close properly.</source>
      <translation>上次没有正常退出，{title} 还有 {time} 的工作尚未保存。</translation>
    </message>
    <message>
      <source>There may be at most {count} of these.</source>
      <translation>这类内容最多只能有 {count} 个。</translation>
    </message>
    <message>
      <source>These are a random {count:,} of its {total:,} uses.</source>
      <translation>这是从它的 {total:,} 个用例中随机抽取的 {count:,} 个。</translation>
    </message>
    <message>
      <source>These are the first {shown} of {total:,} rows. The project has them all.</source>
      <translation>这里是全部 {total:,} 行中的前 {shown} 行。项目中保存着全部内容。</translation>
    </message>
    <message>
      <source>These are {count} of the {planned} runs planned.</source>
      <translation>计划训练 {planned} 次，这里是其中的 {count} 次。</translation>
    </message>
    <message>
      <source>These documents have no known word to train on. Choose others.</source>
      <translation>这些文档中没有可供训练的已知词。请另选文档。</translation>
    </message>
    <message>
      <source>These groups have too few words to compare. Choose larger groups.</source>
      <translation>这些组的词太少，无法比较。请选择更大的组。</translation>
    </message>
    <message>
      <source>These results are now out of date: {names}.</source>
      <translation>这些结果已过时：{names}。</translation>
    </message>
    <message>
      <source>These vectors are joined with no pretrained model's, so none is used.</source>
      <translation>这些词向量没有结合预训练模型，所以没有用到借用的知识。</translation>
    </message>
    <message>
      <source>These vectors came without counts. Leave out the minimum count.</source>
      <translation>这些向量不带词频。请去掉最低词频。</translation>
    </message>
    <message>
      <source>These vectors have not been read from their file yet.</source>
      <translation>这些词向量还没有从文件中读取。</translation>
    </message>
    <message>
      <source>These vectors of “{run}” are those of the pretrained model {model}, and were not learned from this text.</source>
      <translation>“{run}”的这些词向量来自预训练模型 {model}，不是从这份文本学到的。</translation>
    </message>
    <message>
      <source>They are different models.</source>
      <translation>它们是不同的模型。</translation>
    </message>
    <message>
      <source>They are found far better with a run that has a pretrained model.</source>
      <translation>使用带预训练模型的训练记录，效果会好得多。</translation>
    </message>
    <message>
      <source>They were also divided by {column}, into series.</source>
      <translation>文档还按 {column} 分成若干系列。</translation>
    </message>
    <message>
      <source>They were compared by their words alone.</source>
      <translation>比较的依据只有用词。</translation>
    </message>
    <message>
      <source>They were compared by their words, and by the text's own vectors ({run}).</source>
      <translation>比较的依据是用词和文本自己的向量（{run}）。</translation>
    </message>
    <message>
      <source>They were compared by their words, and by the vectors {run}.</source>
      <translation>比较的依据是用词和向量 {run}。</translation>
    </message>
    <message>
      <source>They were matched to the text's words by spelling.</source>
      <translation>它们按拼写与文本中的词对应。</translation>
    </message>
    <message>
      <source>This Chinese text seems to have no spaces. Choose the tokeniser for Chinese words.</source>
      <translation>这份中文文本似乎没有空格。请把分词方式设为“中文分词”。</translation>
    </message>
    <message>
      <source>This block has no closing ```.</source>
      <translation>这段文本缺少结尾的 ```。</translation>
    </message>
    <message>
      <source>This computer has no font for the text, so its words show as boxes. Install {font}, and start again.</source>
      <translation>这台计算机没有能显示该文本的字体，文字会显示成方框。请安装 {font} 后重新启动。</translation>
    </message>
    <message>
      <source>This computer lacks the pretrained model {names}. The project's vectors and results are all here, but new blanks, searches and senses need the model.</source>
      <translation>这台计算机上没有预训练模型 {names}。项目的词向量和结果都在，但新的填空、语义检索和义项分析需要该模型。</translation>
    </message>
    <message>
      <source>This is a large file. How many of its first words should be loaded? 0 loads all.</source>
      <translation>这个文件很大。要载入最前面的多少个词？填 0 则全部载入。</translation>
    </message>
    <message>
      <source>This is a rule of thumb with no p, and it cannot tell the models' part from the texts'. Groups of documents get a proper test.</source>
      <translation>这只是经验判断，没有 p 值，也分不清差异来自模型还是文本。对文档分组才能做正式的检验。</translation>
    </message>
    <message>
      <source>This is more than a lesson may train. Use fewer epochs, dimensions or runs, or a shorter text.</source>
      <translation>训练量超出了一节课的上限。请减少轮数、维数或训练记录，或改用较短的文本。</translation>
    </message>
    <message>
      <source>This is not the lesson's model. Click the question's number for it.</source>
      <translation>这不是本课的模型。点击题号即可换回。</translation>
    </message>
    <message>
      <source>This lesson's model has been changed. Open the lesson again.</source>
      <translation>本课的模型已被改动。请重新打开这一课。</translation>
    </message>
    <message>
      <source>This line is too long. Shorten it.</source>
      <translation>这一行太长了。请删短一些。</translation>
    </message>
    <message>
      <source>This measure needs a trained run. Name one, as in P[bigram](love | i).</source>
      <translation>这个量需要训练好的训练记录。请指明一条，例如 P[bigram](love | i)。</translation>
    </message>
    <message>
      <source>This model does not learn by steps, so it has no loss.</source>
      <translation>这个模型不是逐步训练的，所以没有损失。</translation>
    </message>
    <message>
      <source>This model fills no blanks. One that was made for passages tells few senses apart, so try the automatic choice of model.</source>
      <translation>这个模型不能填空。为段落设计的模型很难区分义项，请试试自动选择的模型。</translation>
    </message>
    <message>
      <source>This model gives scores, not probabilities. Use score(…).</source>
      <translation>这个模型给出的是分数而不是概率。请用 score(…)。</translation>
    </message>
    <message>
      <source>This model never predicts “{word}”.</source>
      <translation>这个模型从不预测“{word}”。</translation>
    </message>
    <message>
      <source>This model only has word vectors, and fills no blank.</source>
      <translation>这个模型只有词向量，不能填空。</translation>
    </message>
    <message>
      <source>This needs a model with a hidden layer, such as the transformer.</source>
      <translation>这需要带隐藏层的模型，例如 Transformer。</translation>
    </message>
    <message>
      <source>This needs a run that has a window, such as SVD.</source>
      <translation>这需要有窗口的训练记录，例如 SVD。</translation>
    </message>
    <message>
      <source>This needs the pretrained model {name}, which is not on this computer.</source>
      <translation>这需要预训练模型 {name}，但这台计算机上没有。</translation>
    </message>
    <message>
      <source>This pane needs a trained run.</source>
      <translation>这个面板需要一条训练好的训练记录。</translation>
    </message>
    <message>
      <source>This project</source>
      <translation>本项目</translation>
    </message>
    <message>
      <source>This run did not finish, so the command trains for longer than it did.</source>
      <translation>这次训练没有完成，所以该命令会比它训练得更久。</translation>
    </message>
    <message>
      <source>This run does not fit its pretrained model. Train it anew.</source>
      <translation>这条训练记录与它的预训练模型不符。请重新训练。</translation>
    </message>
    <message>
      <source>This run needs about {needed:.1f} GB of memory, and {free:.1f} GB is free. Choose {smaller}, or a higher minimum count.</source>
      <translation>这次训练约需 {needed:.1f} GB 内存，现有 {free:.1f} GB 可用。请选择{smaller}，或提高最低词频。</translation>
    </message>
    <message>
      <source>This run was given more epochs in mid-training, which no command repeats exactly.</source>
      <translation>这次训练在中途追加了轮数，没有命令能完全重现。</translation>
    </message>
    <message>
      <source>This run would take roughly {hours:.0f} hours. {way_out}</source>
      <translation>这次训练大约需要 {hours:.0f} 小时。{way_out}</translation>
    </message>
    <message>
      <source>This script is written without spaces, so each character is read as a word.</source>
      <translation>这种文字书写时不用空格，所以每个字符都当作一个词。</translation>
    </message>
    <message>
      <source>This sentence has too few known words to make an example.</source>
      <translation>这个句子里的已知词太少，构不成样本。</translation>
    </message>
    <message>
      <source>This text</source>
      <translation>这份文本</translation>
    </message>
    <message>
      <source>This text has no groups. They come from subfolders, or from a table's group column.</source>
      <translation>这份文本没有分组。分组来自子文件夹，或表格的分组列。</translation>
    </message>
    <message>
      <source>This text is one document, so it has no groups. Divide it into chapters or slices, or open a table or a folder of files.</source>
      <translation>这份文本只有一篇文档，因此没有分组。请按章拆分或等分，或打开表格或文件夹。</translation>
    </message>
    <message>
      <source>This text is one document. Divide it, to follow words through it.</source>
      <translation>这份文本只有一篇文档。拆分之后，就能追踪词在全书中的变化。</translation>
    </message>
    <message>
      <source>This word's score</source>
      <translation>该词的分数</translation>
    </message>
    <message>
      <source>Threads</source>
      <translation>线程数</translation>
    </message>
    <message>
      <source>Tick a run in the list to see its answer.</source>
      <translation>在列表中勾选一条训练记录，即可看到它的回答。</translation>
    </message>
    <message>
      <source>Tick the words that belong. The next suggestions come from all of the list.</source>
      <translation>请勾选属于这个词单的词。下一批建议将依据整个词单给出。</translation>
    </message>
    <message>
      <source>Tied vectors</source>
      <translation>共用词向量</translation>
    </message>
    <message>
      <source>Time them again</source>
      <translation>重新计时</translation>
    </message>
    <message>
      <source>Timing the steps</source>
      <translation>正在计时</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To</source>
      <translation>最晚一组</translation>
    </message>
    <message>
      <source>To download it, choose Get pretrained models in the window's Train menu, or use “fetch” on the command line or in Python.</source>
      <translation>要下载它，请在窗口的“训练”菜单中选择“获取预训练模型”，或在命令行或 Python 中使用“fetch”。</translation>
    </message>
    <message>
      <source>To follow a word over time or to compare groups, divide the text into chapters in the Text tab, or open a table or a folder of files.</source>
      <translation>要追踪词随时间的变化或比较各组，请在“文本”标签页按章拆分文本，或打开表格或文件夹。</translation>
    </message>
    <message>
      <source>To repeat this run:</source>
      <translation>重现这次训练：</translation>
    </message>
    <message>
      <source>To the questions</source>
      <translation>开始答题</translation>
    </message>
    <message>
      <source>Tokeniser</source>
      <translation>分词方式</translation>
    </message>
    <message>
      <source>Too little evidence in {periods}: it takes {count} occurrences in {units} units.</source>
      <translation>{periods} 的证据不足：需要在 {units} 个单位中出现 {count} 次。</translation>
    </message>
    <message>
      <source>Too rare there</source>
      <translation>在该组中过于罕见</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>工具栏</translation>
    </message>
    <message>
      <source>Top five, %</source>
      <translation>前五正确率（%）</translation>
    </message>
    <message>
      <source>Total</source>
      <translation>总数</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train a model and ask it a question. Then click “Why?” beside its answer.</source>
      <translation>训练一个模型并向它提问，再点击回答旁的“为什么？”。</translation>
    </message>
    <message>
      <source>Train a model that has vectors first.</source>
      <translation>请先训练一个带向量的模型。</translation>
    </message>
    <message>
      <source>Train a model that has vectors, or open a vector file.</source>
      <translation>请训练一个带向量的模型，或打开向量文件。</translation>
    </message>
    <message>
      <source>Train a model, then type a sentence with a blank (___) to see which words it expects there.</source>
      <translation>训练一个模型，再输入带空位（___）的句子，就能看到它预计那里是什么词。</translation>
    </message>
    <message>
      <source>Train all models</source>
      <translation>训练全部模型</translation>
    </message>
    <message>
      <source>Train anyway</source>
      <translation>仍然训练</translation>
    </message>
    <message>
      <source>Train every model with its defaults, to compare them</source>
      <translation>用默认设置训练每个模型，以便比较</translation>
    </message>
    <message>
      <source>Train further…</source>
      <translation>继续训练…</translation>
    </message>
    <message>
      <source>Train on and analyse only these</source>
      <translation>只用这些文档训练和分析</translation>
    </message>
    <message>
      <source>Train on one example</source>
      <translation>用一个样本训练</translation>
    </message>
    <message>
      <source>Train once through the whole text</source>
      <translation>把全文训练一遍</translation>
    </message>
    <message>
      <source>Train some models, and their figures appear here side by side.</source>
      <translation>训练几个模型后，它们的指标会并排显示在这里。</translation>
    </message>
    <message>
      <source>Train the softmax against this many sampled words; 0 uses every word.</source>
      <translation>训练 softmax 时采样这么多个词；0 表示使用所有的词。</translation>
    </message>
    <message>
      <source>Train them</source>
      <translation>开始训练</translation>
    </message>
    <message>
      <source>Train this model on the open text</source>
      <translation>在当前文本上训练这个模型</translation>
    </message>
    <message>
      <source>Train to the end of this sentence</source>
      <translation>训练到这个句子结束</translation>
    </message>
    <message>
      <source>Train vectors</source>
      <translation>训练词向量</translation>
    </message>
    <message>
      <source>Training diverged in epoch {epoch}: the learning rate {rate:g} sent the weights out of range. Choose a smaller learning rate, such as {smaller:g}.</source>
      <translation>训练在第 {epoch} 轮发散：学习率 {rate:g} 使权重超出范围。请选择更小的学习率，例如 {smaller:g}。</translation>
    </message>
    <message>
      <source>Training had few occurrences of “{word}” ({count}), so its neighbours may be chance.</source>
      <translation>“{word}”在训练文本中只出现 {count} 次，它的近邻可能出于偶然。</translation>
    </message>
    <message>
      <source>Training loss</source>
      <translation>训练损失</translation>
    </message>
    <message>
      <source>Training raises J over the text's N windows; the table has this one's. θ is the weights, and R(θ) = −λ‖θ‖² a penalty of strength λ on large ones.</source>
      <translation>训练在文本的 N 个窗口上提高 J，表中是当前窗口的值。θ 是权重，R(θ) = −λ‖θ‖² 是对大权重的惩罚，强度为 λ。</translation>
    </message>
    <message>
      <source>Training saw a changed text, and these undo that. Noise words are drawn with probability q, which pushes common words' scores down, so log q is added. A common word is kept only with probability keep, which makes it seem rarer, so log keep is taken off.</source>
      <translation>采样改变了训练时看到的文本，这两项用来还原。噪声词按概率 q 抽取，会压低常见词的分数，所以要加上 log q；常见词只以概率 keep 被保留，显得比实际少见，所以要减去 log keep。</translation>
    </message>
    <message>
      <source>Training the copy</source>
      <translation>正在训练副本</translation>
    </message>
    <message>
      <source>Training the lesson's models</source>
      <translation>正在训练本课的模型</translation>
    </message>
    <message>
      <source>Training|the text</source>
      <translation>训练文本</translation>
    </message>
    <message>
      <source>Trains a few models that suit this text, and favours the words that they all find likely.</source>
      <translation>训练几个适合这份文本的模型，优先给出它们都认为可能的词。</translation>
    </message>
    <message>
      <source>Transformer</source>
      <translation>Transformer</translation>
    </message>
    <message>
      <source>Treat each punctuation mark or symbol as a word.</source>
      <translation>把每个标点或符号当作一个词。</translation>
    </message>
    <message>
      <source>Treat “Apple” and “apple” as different words.</source>
      <translation>把“Apple”和“apple”当作不同的词。</translation>
    </message>
    <message>
      <source>True word</source>
      <translation>原词</translation>
    </message>
    <message>
      <source>Try a pretrained model…</source>
      <translation>试试预训练模型…</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>Try another word.</source>
      <translation>请换一个词。</translation>
    </message>
    <message>
      <source>Two words</source>
      <translation>两个词</translation>
    </message>
    <message>
      <source>Type a number, such as 0.25 or 1/4.</source>
      <translation>请输入一个数，例如 0.25 或 1/4。</translation>
    </message>
    <message>
      <source>Type a sentence to score.</source>
      <translation>请输入要评分的句子。</translation>
    </message>
    <message>
      <source>Type a sentence to train on, and press Enter</source>
      <translation>输入用来训练的句子，然后按回车</translation>
    </message>
    <message>
      <source>Type a sentence to train on.</source>
      <translation>请输入用来训练的句子。</translation>
    </message>
    <message>
      <source>Type a sentence with a blank, such as “i ___ you”.</source>
      <translation>请输入带空位的句子，例如“我___你”。</translation>
    </message>
    <message>
      <source>Type a word or a phrase to look for. * stands for any letters, or for a whole word.</source>
      <translation>请输入要查找的词或短语。* 代表任意字符，或一个完整的词。</translation>
    </message>
    <message>
      <source>Type some words that say what you are looking for.</source>
      <translation>请输入几个词，说明你要找什么。</translation>
    </message>
    <message>
      <source>Type words with + and -, such as “king - man + woman”.</source>
      <translation>请用 + 和 - 连接词语，例如“国王 - 男人 + 女人”。</translation>
    </message>
    <message>
      <source>U and C are one table, which takes both this step and C's own.</source>
      <translation>U 与 C 是同一张表，这一步和 C 自己的那一步都加在它上面。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo deleting {run}</source>
      <translation>撤销删除 {run}</translation>
    </message>
    <message>
      <source>Undo renaming {run}</source>
      <translation>撤销重命名 {run}</translation>
    </message>
    <message>
      <source>Undo the change to the documents</source>
      <translation>撤销对文档的修改</translation>
    </message>
    <message>
      <source>Undo training {run} further</source>
      <translation>撤销对 {run} 的继续训练</translation>
    </message>
    <message>
      <source>Unicode words</source>
      <translation>按 Unicode 规则分词</translation>
    </message>
    <message>
      <source>Unigram</source>
      <translation>一元模型</translation>
    </message>
    <message>
      <source>Unigram: it ignores the context</source>
      <translation>一元模型：不看上下文</translation>
    </message>
    <message>
      <source>Unit: automatic</source>
      <translation>单位：自动</translation>
    </message>
    <message>
      <source>Unit: document</source>
      <translation>单位：文档</translation>
    </message>
    <message>
      <source>Unit: {column}</source>
      <translation>单位：{column}</translation>
    </message>
    <message>
      <source>Unseen n-grams</source>
      <translation>未见过的 n 元组</translation>
    </message>
    <message>
      <source>Unseen, %</source>
      <translation>未见过（%）</translation>
    </message>
    <message>
      <source>Untrained {model}</source>
      <translation>未训练的 {model}</translation>
    </message>
    <message>
      <source>Update</source>
      <translation>更新</translation>
    </message>
    <message>
      <source>Use a cluster…</source>
      <translation>使用集群…</translation>
    </message>
    <message>
      <source>Use borrowed knowledge</source>
      <translation>使用借用的知识</translation>
    </message>
    <message>
      <source>Use each word's vector as its output weights too. Dimensions then sets the hidden units as well, and its default doubles.</source>
      <translation>每个词的向量同时用作它的输出权重。此时“维数”也决定隐藏单元数，其默认值加倍。</translation>
    </message>
    <message>
      <source>Used {a:,} times against {b:,}: a log ratio of {log_ratio:.2f}, with q = {q:.2g}.</source>
      <translation>出现 {a:,} 次对 {b:,} 次：对数比为 {log_ratio:.2f}，q = {q:.2g}。</translation>
    </message>
    <message>
      <source>User dictionary</source>
      <translation>用户词典</translation>
    </message>
    <message>
      <source>Uses</source>
      <translation>用例数</translation>
    </message>
    <message>
      <source>Uses of the marked word: {count:,}.</source>
      <translation>标出的词出现 {count:,} 次。</translation>
    </message>
    <message>
      <source>Usual</source>
      <translation>通常的距离</translation>
    </message>
    <message>
      <source>Values that differ only in capitals or spaces were joined in: {columns}.</source>
      <translation>以下各列中仅大小写或空格不同的值已合并：{columns}。</translation>
    </message>
    <message>
      <source>Variants to read as the first one: cooperation=co-operation, usa=U.S.=united states.</source>
      <translation>把几种写法都读作第一种，例如：电脑=计算机, cooperation=co-operation。</translation>
    </message>
    <message>
      <source>Vary a setting…</source>
      <translation>改变一项设置…</translation>
    </message>
    <message>
      <source>Vary one or two settings, for at most {limit} runs.</source>
      <translation>请改变一项或两项设置，最多训练 {limit} 次。</translation>
    </message>
    <message>
      <source>Vectors</source>
      <translation>词向量</translation>
    </message>
    <message>
      <source>Vectors cannot be written as “{name}”. Choose one of: {formats}.</source>
      <translation>向量不能写成“{name}”格式。请从中选择：{formats}。</translation>
    </message>
    <message>
      <source>Vectors; moves × {times:,}</source>
      <translation>词向量（移动放大 {times:,} 倍）</translation>
    </message>
    <message>
      <source>Versions</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Vocabulary</source>
      <translation>词汇表</translation>
    </message>
    <message>
      <source>WEAT (Caliskan, Bryson and Narayanan 2017) set X ({x}) and Y ({y}) against A ({a}) and B ({b}). p is one-sided, over {splits} of X and Y (seed {seed}).</source>
      <translation>用 WEAT（Caliskan、Bryson 和 Narayanan 2017）考察 X（{x}）、Y（{y}）与 A（{a}）、B（{b}）的关联。p 值为单侧，基于 X 和 Y 的{splits}（随机种子 {seed}）。</translation>
    </message>
    <message>
      <source>WEAT (Caliskan, Bryson and Narayanan 2017) set X ({x}) and Y ({y}) against A ({a}) and B ({b}). p is the larger of two one-sided tests, over {splits} of X and Y, and of A and B (seed {seed}).</source>
      <translation>用 WEAT（Caliskan、Bryson 和 Narayanan 2017）考察 X（{x}）、Y（{y}）与 A（{a}）、B（{b}）的关联。p 值取两个单侧检验中较大者，分别基于 X 和 Y、A 和 B 的{splits}（随机种子 {seed}）。</translation>
    </message>
    <message>
      <source>We applied a pretrained model, without training it, with wvstudio {version} to {title} ({reading}). {counts} {split}</source>
      <translation>我们用 wvstudio {version} 把一个预训练模型直接用于 {title}（{reading}），没有再训练它。{counts}{split}</translation>
    </message>
    <message>
      <source>We trained the {model} model ({settings}) with wvstudio {version} on {title} ({reading}). {counts} {split}</source>
      <translation>我们用 wvstudio {version} 在 {title}（{reading}）上训练了 {model}（{settings}）。{counts}{split}</translation>
    </message>
    <message>
      <source>Weight decay</source>
      <translation>权重衰减</translation>
    </message>
    <message>
      <source>What becomes of numbers such as 3.14.</source>
      <translation>如何处理 3.14 这样的数字。</translation>
    </message>
    <message>
      <source>What changes between repeats</source>
      <translation>各次重复之间改变什么</translation>
    </message>
    <message>
      <source>What each position adds to the word's score, and the word's P without it</source>
      <translation>每个位置对该词分数的贡献，以及去掉该位置后该词的 P</translation>
    </message>
    <message>
      <source>What kind of file it is; told from its name and its start unless chosen.</source>
      <translation>文件的类型；不选则根据文件名和开头判断。</translation>
    </message>
    <message>
      <source>What to show</source>
      <translation>显示内容</translation>
    </message>
    <message>
      <source>What you are looking for, in your own words</source>
      <translation>用你自己的话说出要找什么</translation>
    </message>
    <message>
      <source>Where a sentence ends.</source>
      <translation>句子在哪里结束。</translation>
    </message>
    <message>
      <source>Where each new period begins</source>
      <translation>每个新时期的起点</translation>
    </message>
    <message>
      <source>Where they disagree</source>
      <translation>两者分歧之处</translation>
    </message>
    <message>
      <source>Whether #hashtags, @mentions and emoji are words of their own.</source>
      <translation>#话题标签、@提及和表情符号是否单独成词。</translation>
    </message>
    <message>
      <source>Whether a word with a hyphen at a line's end is joined, where the text shows it to be one word.</source>
      <translation>行末带连字符的词，若文本表明它是一个词，是否将其合并。</translation>
    </message>
    <message>
      <source>Whether marks that writers may leave off, such as Arabic vowels, make another word.</source>
      <translation>书写时可省略的符号（如阿拉伯语的元音符号）是否用来区分不同的词。</translation>
    </message>
    <message>
      <source>Whether the table's first row names its columns.</source>
      <translation>表格的第一行是否为列名。</translation>
    </message>
    <message>
      <source>Whether words follow the language's own rules, and links and tags are left out.</source>
      <translation>是否按该语言的规则分词，并略去链接和词性标记。</translation>
    </message>
    <message>
      <source>Which loss to show</source>
      <translation>显示哪种损失</translation>
    </message>
    <message>
      <source>Which n is best?</source>
      <translation>n 取多少最好？</translation>
    </message>
    <message>
      <source>Which part of the step to show</source>
      <translation>显示这一步的哪个环节</translation>
    </message>
    <message>
      <source>Which vectors</source>
      <translation>导出哪种向量</translation>
    </message>
    <message>
      <source>Whose knowledge the search uses</source>
      <translation>检索使用谁的知识</translation>
    </message>
    <message>
      <source>Whose neighbours</source>
      <translation>近邻的来源</translation>
    </message>
    <message>
      <source>Why?</source>
      <translation>为什么？</translation>
    </message>
    <message>
      <source>Width, cm</source>
      <translation>宽度（厘米）</translation>
    </message>
    <message>
      <source>Window c</source>
      <translation>窗口 c</translation>
    </message>
    <message>
      <source>With more than one thread, two runs with the same seed differ a little.</source>
      <translation>使用多个线程时，种子相同的两次训练也会略有不同。</translation>
    </message>
    <message>
      <source>With one thread, the same seed gives the same run.</source>
      <translation>单线程时，相同的种子得到相同的结果。</translation>
    </message>
    <message>
      <source>With one word's vector wiped, P is lowest for: {words}</source>
      <translation>把某个词的向量清零后，P 最低的是：{words}</translation>
    </message>
    <message>
      <source>With so few, its neighbours may be chance.</source>
      <translation>次数这么少，它的近邻可能出于偶然。</translation>
    </message>
    <message>
      <source>With the word in the blank, these factors of the sentence's P depend on it</source>
      <translation>把该词填入空位后，句子概率中与它有关的因子</translation>
    </message>
    <message>
      <source>With trained vectors, other words of like meaning are found too.</source>
      <translation>训练词向量之后，还能找到意思相近的其他词。</translation>
    </message>
    <message>
      <source>Without it, only what was learned from this text is used. With it, a finding may reflect the text that the pretrained model read.</source>
      <translation>不勾选时，只用从这份文本学到的知识。勾选后，结论可能反映的是预训练模型读过的文本。</translation>
    </message>
    <message>
      <source>Without smoothing, every word never seen here has probability 0.</source>
      <translation>不加平滑时，从未在此出现过的词概率都是 0。</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>词</translation>
    </message>
    <message>
      <source>Word lists</source>
      <translation>词单</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>词语</translation>
    </message>
    <message>
      <source>Words and reading</source>
      <translation>词汇与读取</translation>
    </message>
    <message>
      <source>Words around</source>
      <translation>周围的词</translation>
    </message>
    <message>
      <source>Words in pieces</source>
      <translation>词的切分</translation>
    </message>
    <message>
      <source>Words of their own</source>
      <translation>单独成词</translation>
    </message>
    <message>
      <source>Words over time, groups, passages, bias and saved results</source>
      <translation>词语的历时变化、分组对比、原文检索、偏见和已保存的结果</translation>
    </message>
    <message>
      <source>Words right of the line lean to A, and those left of it to B.</source>
      <translation>线右侧的词偏向 A，左侧的词偏向 B。</translation>
    </message>
    <message>
      <source>Words that changed most, by {column}</source>
      <translation>按 {column} 变化最大的词</translation>
    </message>
    <message>
      <source>Words that differ</source>
      <translation>差异大的词</translation>
    </message>
    <message>
      <source>Words that moved</source>
      <translation>移动最远的词</translation>
    </message>
    <message>
      <source>Words to add</source>
      <translation>可添加的词</translation>
    </message>
    <message>
      <source>Words to add and take away</source>
      <translation>参与加减运算的词</translation>
    </message>
    <message>
      <source>Words to compare with each other</source>
      <translation>要相互比较的词</translation>
    </message>
    <message>
      <source>Words to leave out of the text.</source>
      <translation>要从文本中去掉的词。</translation>
    </message>
    <message>
      <source>Words to look up and compare across models</source>
      <translation>要查询并在各模型间比较的词</translation>
    </message>
    <message>
      <source>Words to measure its similarity to</source>
      <translation>要与之比较相似度的词</translation>
    </message>
    <message>
      <source>Words to set against it; its neighbours if empty</source>
      <translation>与之对照的词；不填则用它的近邻</translation>
    </message>
    <message>
      <source>Words with a larger share of the text are often skipped; 0 skips none.</source>
      <translation>在文本中占比高于此值的词会经常被跳过；0 表示不跳过。</translation>
    </message>
    <message>
      <source>Words: {words:,} ({types:,} different). Sentences: {sentences:,}. Documents: {documents:,}.</source>
      <translation>词数：{words:,}（不同的词 {types:,} 个）。句子：{sentences:,}。文档：{documents:,}。</translation>
    </message>
    <message>
      <source>Words|how many</source>
      <translation>词数</translation>
    </message>
    <message>
      <source>Working it out…</source>
      <translation>正在计算…</translation>
    </message>
    <message>
      <source>Worksheet</source>
      <translation>计算表</translation>
    </message>
    <message>
      <source>Workspace</source>
      <translation>工作区</translation>
    </message>
    <message>
      <source>Write a field as “name: value”, and leave an empty line before any prose.</source>
      <translation>字段要写成“名称: 值”，正文之前要空一行。</translation>
    </message>
    <message>
      <source>Write here what a student should read first.</source>
      <translation>在这里写下学生首先要读的内容。</translation>
    </message>
    <message>
      <source>Write the file names' shape, with a column's name in braces for each part. * skips a part.</source>
      <translation>写出文件名的模式，每一部分用花括号括起列名。* 表示跳过一部分。</translation>
    </message>
    <message>
      <source>Write “{text}” as {usage}.</source>
      <translation>请把“{text}”写成 {usage} 的形式。</translation>
    </message>
    <message>
      <source>Writing {file}</source>
      <translation>正在写入 {file}</translation>
    </message>
    <message>
      <source>X and Y had à la carte vectors (Khodak et al. 2018) from the selected documents, and A and B kept theirs.</source>
      <translation>X 和 Y 使用来自所选文档的 à la carte 向量（Khodak 等 2018），A 和 B 保持原有向量。</translation>
    </message>
    <message>
      <source>X: the first words to test, or a list's name</source>
      <translation>X：第一组目标词，或词单的名称</translation>
    </message>
    <message>
      <source>Y: the second words to test, or a list's name</source>
      <translation>Y：第二组目标词，或词单的名称</translation>
    </message>
    <message>
      <source>Year first</source>
      <translation>年在前</translation>
    </message>
    <message>
      <source>Yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>You may stop, and go on later. With “vectors” set to “text”, a search answers at once.</source>
      <translation>可以先停止，以后再继续。把“vectors”设为“text”，检索会立即给出回答。</translation>
    </message>
    <message>
      <source>Your answer</source>
      <translation>你的答案</translation>
    </message>
    <message>
      <source>Your answers in this lesson will be cleared.</source>
      <translation>你在本课的答案将被清除。</translation>
    </message>
    <message>
      <source>Your name, for the sheet:</source>
      <translation>你的姓名（写在答题卡上）：</translation>
    </message>
    <message>
      <source>Your own words are left out. They would rank: {ranks}</source>
      <translation>结果不含你输入的词。它们本来的名次是：{ranks}</translation>
    </message>
    <message>
      <source>Your word lists and results are not saved, since a project needs a text. To keep them, cancel, open a text, and save.</source>
      <translation>项目需要有文本，所以你的词单和结果还没有保存。要保留它们，请取消，打开一份文本，再保存。</translation>
    </message>
    <message>
      <source>Your word lists, by PCA</source>
      <translation>你的词单（PCA 投影）</translation>
    </message>
    <message>
      <source>Your words in {run}</source>
      <translation>你的词在 {run} 中的情况</translation>
    </message>
    <message>
      <source>a blend of {models}</source>
      <translation>{models}的融合</translation>
    </message>
    <message>
      <source>a bootstrap sample of the documents</source>
      <translation>文档的自助样本</translation>
    </message>
    <message>
      <source>a cluster, named by its typical words</source>
      <translation>一个聚类，以其典型词命名</translation>
    </message>
    <message>
      <source>a dictionary</source>
      <translation>字典</translation>
    </message>
    <message>
      <source>a function</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>a is the count at the highest n, and below it the number of different words seen before. D is a discount, and γ the share that the discounts free.</source>
      <translation>a 在最高阶是计数，在较低阶是前面出现过的不同词的个数。D 是折扣，γ 是折扣省出的概率份额。</translation>
    </message>
    <message>
      <source>a list</source>
      <translation>列表</translation>
    </message>
    <message>
      <source>a list of words</source>
      <translation>词单</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>一个数</translation>
    </message>
    <message>
      <source>a number from {low} to {high}</source>
      <translation>介于 {low} 和 {high} 之间的数</translation>
    </message>
    <message>
      <source>a path</source>
      <translation>路径</translation>
    </message>
    <message>
      <source>a smaller order</source>
      <translation>更小的阶数</translation>
    </message>
    <message>
      <source>a step of the sum</source>
      <translation>运算中的一步</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>a whole number from {low} to {high}</source>
      <translation>介于 {low} 和 {high} 之间的整数</translation>
    </message>
    <message>
      <source>a word, a phrase, a list (war, wars), or several (war; peace)</source>
      <translation>词、短语、合并计数的几个词（战争，战乱），或分别计数的几个词（战争；和平）</translation>
    </message>
    <message>
      <source>a word, a phrase, energ*, or a list: oil, gas</source>
      <translation>词、短语、能*，或几个词：石油，煤炭</translation>
    </message>
    <message>
      <source>a word; one colour for each cluster</source>
      <translation>一个词；同一聚类的词颜色相同</translation>
    </message>
    <message>
      <source>adds</source>
      <translation>贡献</translation>
    </message>
    <message>
      <source>after attention</source>
      <translation>注意力之后</translation>
    </message>
    <message>
      <source>after layer {layer}</source>
      <translation>第 {layer} 层之后</translation>
    </message>
    <message>
      <source>after “{history}”</source>
      <translation>“{history}”之后</translation>
    </message>
    <message>
      <source>all splits</source>
      <translation>全部划分</translation>
    </message>
    <message>
      <source>and {count:,} more</source>
      <translation>另有 {count:,} 行</translation>
    </message>
    <message>
      <source>and {count} arrays that are not drawn</source>
      <translation>以及 {count} 个未画出的数组</translation>
    </message>
    <message>
      <source>and…</source>
      <translation>并且…</translation>
    </message>
    <message>
      <source>any words, such as: love school</source>
      <translation>任意的词，例如：爱 学校</translation>
    </message>
    <message>
      <source>attention</source>
      <translation>注意力</translation>
    </message>
    <message>
      <source>attention {layer}</source>
      <translation>注意力 {layer}</translation>
    </message>
    <message>
      <source>before and after</source>
      <translation>更新前后</translation>
    </message>
    <message>
      <source>bias</source>
      <translation>偏置</translation>
    </message>
    <message>
      <source>blocks of text</source>
      <translation>文本块</translation>
    </message>
    <message>
      <source>both sides</source>
      <translation>看两边</translation>
    </message>
    <message>
      <source>by distance</source>
      <translation>按距离</translation>
    </message>
    <message>
      <source>centuries</source>
      <translation>世纪</translation>
    </message>
    <message>
      <source>change</source>
      <translation>改变量</translation>
    </message>
    <message>
      <source>corrected</source>
      <translation>校正后</translation>
    </message>
    <message>
      <source>corrections</source>
      <translation>校正</translation>
    </message>
    <message>
      <source>corrupted window</source>
      <translation>被替换的窗口</translation>
    </message>
    <message>
      <source>count</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>days</source>
      <translation>日</translation>
    </message>
    <message>
      <source>decades</source>
      <translation>十年</translation>
    </message>
    <message>
      <source>default settings</source>
      <translation>默认设置</translation>
    </message>
    <message>
      <source>direct from x</source>
      <translation>来自 x 的直接连接</translation>
    </message>
    <message>
      <source>diverged</source>
      <translation>已发散</translation>
    </message>
    <message>
      <source>documents</source>
      <translation>文档</translation>
    </message>
    <message>
      <source>e and e′ are −1 and 1 until the true window leads by 1, and then 0. [ ] is 1 where it holds, and 0 where hardtanh is flat. δ′ and ∇x′ are alike.</source>
      <translation>真实窗口领先不到 1 时，e 和 e′ 为 −1 和 1，否则为 0。[ ] 在条件成立时为 1，在 hardtanh 的平坦处为 0。δ′ 和 ∇x′ 同理。</translation>
    </message>
    <message>
      <source>e.g. colour=color</source>
      <translation>例如：电脑=计算机</translation>
    </message>
    <message>
      <source>e.g. new york, town hall</source>
      <translation>例如：孔明, new york</translation>
    </message>
    <message>
      <source>each position's weights</source>
      <translation>各位置的权重</translation>
    </message>
    <message>
      <source>earlier attention</source>
      <translation>前面各层的注意力</translation>
    </message>
    <message>
      <source>epoch</source>
      <translation>轮次</translation>
    </message>
    <message>
      <source>epoch of {run}</source>
      <translation>{run} 的轮次</translation>
    </message>
    <message>
      <source>epoch {epoch} of {epochs}</source>
      <translation>第 {epoch} 轮，共 {epochs} 轮</translation>
    </message>
    <message>
      <source>error</source>
      <translation>误差</translation>
    </message>
    <message>
      <source>estimate</source>
      <translation>估计</translation>
    </message>
    <message>
      <source>f scores a window's joined vectors x, with the weights a and H and the bias d. L is the loss, and x′ has a random centre.</source>
      <translation>f 用权重 a、H 和偏置 d 给窗口的拼接向量 x 打分。L 是损失，x′ 的中心词是随机的。</translation>
    </message>
    <message>
      <source>factor</source>
      <translation>因子</translation>
    </message>
    <message>
      <source>fewer dimensions</source>
      <translation>更少的维数</translation>
    </message>
    <message>
      <source>fewer dimensions or layers, a smaller batch or context length</source>
      <translation>更少的维数或层数、更小的批大小或上下文长度</translation>
    </message>
    <message>
      <source>file</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>finished</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>fitting the weights</source>
      <translation>正在拟合权重</translation>
    </message>
    <message>
      <source>folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>gradient</source>
      <translation>梯度</translation>
    </message>
    <message>
      <source>group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>h is the last n − 1 words.</source>
      <translation>h 是前 n − 1 个词。</translation>
    </message>
    <message>
      <source>h is the mean of the context's input vectors.</source>
      <translation>h 是上下文输入向量的平均。</translation>
    </message>
    <message>
      <source>h is the model's vector for the blank, v a word's vector and b its bias.</source>
      <translation>h 是模型给空位的向量，v 是词的向量，b 是它的偏置。</translation>
    </message>
    <message>
      <source>held in half or more</source>
      <translation>在至少一半的重复中保持</translation>
    </message>
    <message>
      <source>held-out</source>
      <translation>留出文本</translation>
    </message>
    <message>
      <source>hidden layer</source>
      <translation>隐藏层</translation>
    </message>
    <message>
      <source>hidden weights</source>
      <translation>隐藏层权重</translation>
    </message>
    <message>
      <source>history</source>
      <translation>上文</translation>
    </message>
    <message>
      <source>hits counts “{concept}”. score is the weighted mean cosine of a document's words with it, in {vectors}.</source>
      <translation>hits 是“{concept}”的出现次数。score 是文档中各词与它的余弦的加权平均，所用向量为 {vectors}。</translation>
    </message>
    <message>
      <source>how often, in this step</source>
      <translation>在这一步中的次数</translation>
    </message>
    <message>
      <source>h′ is h less its first word.</source>
      <translation>h′ 是 h 去掉第一个词。</translation>
    </message>
    <message>
      <source>id</source>
      <translation>编号</translation>
    </message>
    <message>
      <source>ignoring the context</source>
      <translation>不看上下文</translation>
    </message>
    <message>
      <source>imported</source>
      <translation>已导入</translation>
    </message>
    <message>
      <source>in fewer</source>
      <translation>不足一半</translation>
    </message>
    <message>
      <source>in my lists</source>
      <translation>我的词单中的词</translation>
    </message>
    <message>
      <source>in periods of</source>
      <translation>时期跨度</translation>
    </message>
    <message>
      <source>in periods that suit</source>
      <translation>自动划分时期</translation>
    </message>
    <message>
      <source>in the question</source>
      <translation>问题中的词</translation>
    </message>
    <message>
      <source>in {periods}</source>
      <translation>按{periods}</translation>
    </message>
    <message>
      <source>input vectors</source>
      <translation>输入向量</translation>
    </message>
    <message>
      <source>is empty</source>
      <translation>为空</translation>
    </message>
    <message>
      <source>is filled</source>
      <translation>不为空</translation>
    </message>
    <message>
      <source>its count here</source>
      <translation>它在这里出现的次数</translation>
    </message>
    <message>
      <source>its nearest words</source>
      <translation>它的近邻</translation>
    </message>
    <message>
      <source>its path in training</source>
      <translation>训练中的轨迹</translation>
    </message>
    <message>
      <source>k is added to the count of each of the |V| words.</source>
      <translation>词汇表中 |V| 个词的计数各加上 k。</translation>
    </message>
    <message>
      <source>keep is the chance that a word is not skipped.</source>
      <translation>keep 是一个词不被跳过的概率。</translation>
    </message>
    <message>
      <source>keys</source>
      <translation>键</translation>
    </message>
    <message>
      <source>label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>layer {layer}</source>
      <translation>第 {layer} 层</translation>
    </message>
    <message>
      <source>left side only</source>
      <translation>只看左边</translation>
    </message>
    <message>
      <source>left|of two blanks</source>
      <translation>左</translation>
    </message>
    <message>
      <source>levels off</source>
      <translation>趋于平稳</translation>
    </message>
    <message>
      <source>likely in “{question}”</source>
      <translation>可能填入“{question}”的词</translation>
    </message>
    <message>
      <source>log share</source>
      <translation>log 份额</translation>
    </message>
    <message>
      <source>m = {count} positions; ⊙ multiplies number by number.</source>
      <translation>共有 m = {count} 个位置，⊙ 表示逐元素相乘。</translation>
    </message>
    <message>
      <source>milliseconds a step</source>
      <translation>每步用时（毫秒）</translation>
    </message>
    <message>
      <source>months</source>
      <translation>月</translation>
    </message>
    <message>
      <source>n-gram</source>
      <translation>n 元模型</translation>
    </message>
    <message>
      <source>n-grams read both sides</source>
      <translation>n 元模型看两边</translation>
    </message>
    <message>
      <source>naive Bayes</source>
      <translation>朴素贝叶斯</translation>
    </message>
    <message>
      <source>never seen in this order</source>
      <translation>从未按这个顺序出现过</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>node {number}</source>
      <translation>节点 {number}</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>now {value}</source>
      <translation>当前为 {value}</translation>
    </message>
    <message>
      <source>number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>objective</source>
      <translation>目标函数</translation>
    </message>
    <message>
      <source>off</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>one of: {choices}</source>
      <translation>以下之一：{choices}</translation>
    </message>
    <message>
      <source>one-hot</source>
      <translation>独热编码</translation>
    </message>
    <message>
      <source>output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>output loss</source>
      <translation>输出层损失</translation>
    </message>
    <message>
      <source>output vectors</source>
      <translation>输出向量</translation>
    </message>
    <message>
      <source>output weights</source>
      <translation>输出权重</translation>
    </message>
    <message>
      <source>p and the intervals of distance are corrected for the number of tests ({count:,}). An interval is above 0 exactly when p &lt; 0.05.</source>
      <translation>p 值和距离的区间已按检验次数（{count:,}）校正。区间高于 0 当且仅当 p &lt; 0.05。</translation>
    </message>
    <message>
      <source>p is the larger of two tests, which shuffle the words of X and Y (p = {targets:.2g}) and those of A and B (p = {attributes:.2g}).</source>
      <translation>p 值取两个检验中较大者：一个置换 X 和 Y 的词（p = {targets:.2g}），一个置换 A 和 B 的词（p = {attributes:.2g}）。</translation>
    </message>
    <message>
      <source>p speaks of these word lists only. Repeats show how much the effect owes to this very text.</source>
      <translation>p 值只针对这几组词。重复训练可以看出效应量有多依赖这份文本。</translation>
    </message>
    <message>
      <source>path</source>
      <translation>路径</translation>
    </message>
    <message>
      <source>paused</source>
      <translation>已暂停</translation>
    </message>
    <message>
      <source>perhaps by chance: {words}</source>
      <translation>可能出于偶然：{words}</translation>
    </message>
    <message>
      <source>picked</source>
      <translation>选中的词</translation>
    </message>
    <message>
      <source>picked rows</source>
      <translation>取出的行</translation>
    </message>
    <message>
      <source>picked rows, joined</source>
      <translation>取出并拼接</translation>
    </message>
    <message>
      <source>prediction</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>product</source>
      <translation>乘积</translation>
    </message>
    <message>
      <source>quarters</source>
      <translation>季度</translation>
    </message>
    <message>
      <source>queries</source>
      <translation>查询</translation>
    </message>
    <message>
      <source>random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>rank</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>ranking loss</source>
      <translation>排序损失</translation>
    </message>
    <message>
      <source>report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>right|of two blanks</source>
      <translation>右</translation>
    </message>
    <message>
      <source>run</source>
      <translation>训练记录</translation>
    </message>
    <message>
      <source>score</source>
      <translation>分数</translation>
    </message>
    <message>
      <source>scores</source>
      <translation>分数</translation>
    </message>
    <message>
      <source>see its page</source>
      <translation>见其页面</translation>
    </message>
    <message>
      <source>selected</source>
      <translation>圈选的词</translation>
    </message>
    <message>
      <source>similar to… (optional)</source>
      <translation>比较相似度的词（可不填）</translation>
    </message>
    <message>
      <source>size not stated</source>
      <translation>大小未注明</translation>
    </message>
    <message>
      <source>skipped</source>
      <translation>已跳过</translation>
    </message>
    <message>
      <source>skipped: {reason}</source>
      <translation>已跳过：{reason}</translation>
    </message>
    <message>
      <source>softmax(z) = exp(z) / Σ exp(z), over every word.</source>
      <translation>softmax(z) = exp(z) / Σ exp(z)，对所有词求和。</translation>
    </message>
    <message>
      <source>step {steps:,}</source>
      <translation>第 {steps:,} 步</translation>
    </message>
    <message>
      <source>steps: {steps:,}, epochs: {epochs}</source>
      <translation>{steps:,} 步，{epochs} 轮</translation>
    </message>
    <message>
      <source>stopped</source>
      <translation>已停止</translation>
    </message>
    <message>
      <source>t counts a word among the m = {count} context words.</source>
      <translation>t 是一个词在 m = {count} 个上下文词中出现的次数。</translation>
    </message>
    <message>
      <source>t counts a word as true, and n its draws as noise (✗). The others have no error.</source>
      <translation>t 是一个词作为原词的次数，n 是它被抽为噪声词（✗）的次数。其他词没有误差。</translation>
    </message>
    <message>
      <source>t is 1 for a true word, and 0 for the others.</source>
      <translation>t 对原词为 1，对其他词为 0。</translation>
    </message>
    <message>
      <source>t-SNE keeps neighbours together; distances between clusters mean little.</source>
      <translation>t-SNE 让近邻挨在一起；聚类之间的距离意义不大。</translation>
    </message>
    <message>
      <source>t-SNE needs at least five words. Use PCA.</source>
      <translation>t-SNE 至少需要五个词。请改用 PCA。</translation>
    </message>
    <message>
      <source>t-SNE of all words</source>
      <translation>全部词语的 t-SNE</translation>
    </message>
    <message>
      <source>t: true
n: noise</source>
      <translation>t：原词
n：噪声词</translation>
    </message>
    <message>
      <source>text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>the held-out text</source>
      <translation>留出文本</translation>
    </message>
    <message>
      <source>the model's P</source>
      <translation>模型的 P</translation>
    </message>
    <message>
      <source>the nodes' vectors</source>
      <translation>节点向量</translation>
    </message>
    <message>
      <source>the number of different words seen before it</source>
      <translation>它前面出现过多少种不同的词</translation>
    </message>
    <message>
      <source>the rows of C</source>
      <translation>即 C 的各行</translation>
    </message>
    <message>
      <source>the same text</source>
      <translation>同一份文本</translation>
    </message>
    <message>
      <source>the whole corpus</source>
      <translation>全部语料</translation>
    </message>
    <message>
      <source>their mean</source>
      <translation>平均值</translation>
    </message>
    <message>
      <source>too few occurrences</source>
      <translation>出现次数太少</translation>
    </message>
    <message>
      <source>too little evidence</source>
      <translation>证据不足</translation>
    </message>
    <message>
      <source>top {count:,}</source>
      <translation>前 {count:,} 名</translation>
    </message>
    <message>
      <source>total</source>
      <translation>总数</translation>
    </message>
    <message>
      <source>trained</source>
      <translation>已训练的模型</translation>
    </message>
    <message>
      <source>training</source>
      <translation>训练中</translation>
    </message>
    <message>
      <source>training text</source>
      <translation>训练文本</translation>
    </message>
    <message>
      <source>true or false</source>
      <translation>真或假</translation>
    </message>
    <message>
      <source>true window</source>
      <translation>真实窗口</translation>
    </message>
    <message>
      <source>turn</source>
      <translation>转向</translation>
    </message>
    <message>
      <source>unigram, n-gram, NPLM, transformer or mixture</source>
      <translation>一元模型、n 元模型、NPLM、Transformer 或混合模型</translation>
    </message>
    <message>
      <source>units</source>
      <translation>单位</translation>
    </message>
    <message>
      <source>unseen n-grams, %</source>
      <translation>未见过的 n 元组（%）</translation>
    </message>
    <message>
      <source>up or down?</source>
      <translation>向上还是向下？</translation>
    </message>
    <message>
      <source>v is an output vector, σ the sigmoid and L the loss. The noise words j are drawn with probability q.</source>
      <translation>v 是输出向量，σ 是 sigmoid 函数，L 是损失。噪声词 j 按概率 q 抽取。</translation>
    </message>
    <message>
      <source>v is an output vector.</source>
      <translation>v 是输出向量。</translation>
    </message>
    <message>
      <source>values</source>
      <translation>值</translation>
    </message>
    <message>
      <source>waiting</source>
      <translation>等待中</translation>
    </message>
    <message>
      <source>weeks</source>
      <translation>周</translation>
    </message>
    <message>
      <source>weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>with breaks at</source>
      <translation>分界点为</translation>
    </message>
    <message>
      <source>with no context</source>
      <translation>不看上文</translation>
    </message>
    <message>
      <source>word list</source>
      <translation>词单</translation>
    </message>
    <message>
      <source>word vectors</source>
      <translation>词向量</translation>
    </message>
    <message>
      <source>word2vec binary</source>
      <translation>word2vec 二进制</translation>
    </message>
    <message>
      <source>word2vec text</source>
      <translation>word2vec 文本</translation>
    </message>
    <message>
      <source>words in the vocabulary</source>
      <translation>词汇表大小</translation>
    </message>
    <message>
      <source>wvstudio {version}, under the MIT licence. The Chinese translation is model-written.</source>
      <translation>wvstudio {version}，采用 MIT 许可证。中文翻译由模型撰写。</translation>
    </message>
    <message>
      <source>w′ is a word near w, and u an input vector.</source>
      <translation>w′ 是 w 附近的词，u 是输入向量。</translation>
    </message>
    <message>
      <source>x joins the last words' vectors, and y has a score for each word. The capitals are weights, and b and d biases.</source>
      <translation>x 由前几个词的向量拼接而成，y 是每个词的分数。大写字母是权重，b 和 d 是偏置。</translation>
    </message>
    <message>
      <source>x starts as the last word's vector. Here it is after each attention and layer</source>
      <translation>x 起初是最后一个词的向量。这里是它经过每次注意力和每一层之后的样子</translation>
    </message>
    <message>
      <source>x′ has a noise word (✗) in its centre. hardtanh cuts a number off at −1 and 1.</source>
      <translation>x′ 的中心是一个噪声词（✗）。hardtanh 把数值截在 −1 和 1 之间。</translation>
    </message>
    <message>
      <source>years</source>
      <translation>年</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>your own sentence</source>
      <translation>你自己的句子</translation>
    </message>
    <message>
      <source>{better} is ahead of {worse} by only {lead:.2f} ± {error:.2f}, which may be chance.</source>
      <translation>{better} 只比 {worse} 领先 {lead:.2f} ± {error:.2f}，可能出于偶然。</translation>
    </message>
    <message>
      <source>{better} is better than {worse}: its first guesses lead by {lead:.1f} ± {error:.1f} points.</source>
      <translation>{better} 优于 {worse}：首选正确率高 {lead:.1f} ± {error:.1f} 个百分点。</translation>
    </message>
    <message>
      <source>{better} is better than {worse}: its loss is lower by {lead:.2f} ± {error:.2f}.</source>
      <translation>{better} 优于 {worse}：损失低 {lead:.2f} ± {error:.2f}。</translation>
    </message>
    <message>
      <source>{copy} is of another text. To go on with it: wvstudio train {copy} --resume -o other.wvs</source>
      <translation>{copy} 属于另一份文本。要继续它，请运行：wvstudio train {copy} --resume -o other.wvs</translation>
    </message>
    <message>
      <source>{count:,.0f} words/s</source>
      <translation>每秒 {count:,.0f} 词</translation>
    </message>
    <message>
      <source>{count:,} of {total:,} documents, with {words:,} words.</source>
      <translation>{total:,} 篇文档中的 {count:,} 篇，共 {words:,} 词。</translation>
    </message>
    <message>
      <source>{count:,} random splits</source>
      <translation> {count:,} 次随机划分</translation>
    </message>
    <message>
      <source>{count:,} unseen words were built from their parts.</source>
      <translation>有 {count:,} 个未出现的词由子词构造。</translation>
    </message>
    <message>
      <source>{count} a second</source>
      <translation>每秒 {count} 步</translation>
    </message>
    <message>
      <source>{count} senses</source>
      <translation>{count} 个义项</translation>
    </message>
    <message>
      <source>{dim} dimensions cannot be shared evenly among {heads} heads. Choose dimensions that the heads divide, such as {better}.</source>
      <translation>{dim} 维无法平分给 {heads} 个头。请选择能被头数整除的维数，例如 {better}。</translation>
    </message>
    <message>
      <source>{done} of {count} answered, {right} right</source>
      <translation>共 {count} 题，已答 {done} 题，答对 {right} 题</translation>
    </message>
    <message>
      <source>{file} already exists.</source>
      <translation>{file} 已存在。</translation>
    </message>
    <message>
      <source>{file} cannot be read ({cause}). Check that it is a file that you may open.</source>
      <translation>无法读取 {file}（{cause}）。请确认它是你有权打开的文件。</translation>
    </message>
    <message>
      <source>{file} cannot be read. If it is open in another program, close it there. Otherwise, check that you may open it.</source>
      <translation>无法读取 {file}。如果它正在其他程序中打开，请先在那里关闭；否则请检查你是否有权打开它。</translation>
    </message>
    <message>
      <source>{file} cannot be sliced, since no document has more than one sentence. Break the text into sentences or lines.</source>
      <translation>{file} 无法等分，因为每篇文档都只有一个句子。请先把文本分句或分行。</translation>
    </message>
    <message>
      <source>{file} cannot be written ({cause}). {way_out}</source>
      <translation>无法写入 {file}（{cause}）。{way_out}</translation>
    </message>
    <message>
      <source>{file} does not exist. Check its name and folder.</source>
      <translation>{file} 不存在。请检查文件名和文件夹。</translation>
    </message>
    <message>
      <source>{file} does not hold exactly one file. Unpack it, and open one.</source>
      <translation>{file} 里不是恰好一个文件。请先解压，再打开其中一个。</translation>
    </message>
    <message>
      <source>{file} goes past the limit of {limit} GB. Split it, or open a part of it.</source>
      <translation>{file} 超过了 {limit} GB 的上限。请把它拆分，或只打开一部分。</translation>
    </message>
    <message>
      <source>{file} has more than one column that could be the text. Choose the text column from: {columns}.</source>
      <translation>{file} 中不止一列可能是文本。请从以下各列中选择文本列：{columns}。</translation>
    </message>
    <message>
      <source>{file} has more than one column that could be the text: {columns}. Name that column “text”, or save it in a file of its own.</source>
      <translation>{file} 中不止一列可能是文本：{columns}。请把文本列命名为“text”，或把它单独存为一个文件。</translation>
    </message>
    <message>
      <source>{file} has no column with words in it. Its columns are: {columns}.</source>
      <translation>{file} 中没有含词语的列。它的列有：{columns}。</translation>
    </message>
    <message>
      <source>{file} has no column “{name}” to match the documents by. It has: {columns}.</source>
      <translation>{file} 没有可用来匹配文档的“{name}”列。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>{file} has no column “{name}”. Its columns are: {columns}.</source>
      <translation>{file} 没有“{name}”列。它的列有：{columns}。</translation>
    </message>
    <message>
      <source>{file} has no new column for these documents.</source>
      <translation>{file} 没有可为这些文档添加的新列。</translation>
    </message>
    <message>
      <source>{file} has no rows under a header. Choose a table whose first row names its columns.</source>
      <translation>{file} 的表头下没有数据行。请选择第一行是列名的表格。</translation>
    </message>
    <message>
      <source>{file} has no test items. Each line needs two words and a score, or four words.</source>
      <translation>{file} 中没有测试项。每行需要两个词加一个分数，或四个词。</translation>
    </message>
    <message>
      <source>{file} has only numbers, and no words. Put its metadata beside it, a word on each line, as {labels}.</source>
      <translation>{file} 只有数字，没有词。请把它的元数据（每行一个词）放在旁边，命名为 {labels}。</translation>
    </message>
    <message>
      <source>{file} has over {limit:,} characters without a space or a sentence end. Check that it is text, or break it into lines.</source>
      <translation>{file} 中有超过 {limit:,} 个连续字符既没有空格也没有句末标点。请确认它是文本，或将它分行。</translation>
    </message>
    <message>
      <source>{file} has spaces between its characters, which were ignored. To keep each character a word, choose the tokeniser for single characters.</source>
      <translation>{file} 的字与字之间有空格，已忽略。若要把每个字当作一个词，请把分词方式设为“逐字切分”。</translation>
    </message>
    <message>
      <source>{file} has {dim} dimensions, and a run has at most {most}. Choose other vectors.</source>
      <translation>{file} 有 {dim} 维，而训练最多支持 {most} 维。请选择其他向量。</translation>
    </message>
    <message>
      <source>{file} has {dim} dimensions, and {wanted} were asked for. Leave out the dimensions: the run takes the file's.</source>
      <translation>{file} 有 {dim} 维，而要求的是 {wanted} 维。请不要填维数：训练会采用文件的维数。</translation>
    </message>
    <message>
      <source>{file} has {vectors} vectors, but {labels} has {words} words. Use the two files that were saved together.</source>
      <translation>{file} 有 {vectors} 个向量，而 {labels} 有 {words} 个词。请使用同时保存的那两个文件。</translation>
    </message>
    <message>
      <source>{file} holds a project on another text, or on this one with another vocabulary, which would be lost. Save under another name.</source>
      <translation>{file} 中是另一份文本的项目，或是同一文本但词汇表不同的项目，保存会使它丢失。请换一个名称保存。</translation>
    </message>
    <message>
      <source>{file} holds a project on the same words, but with other documents, groups or columns, so its runs and results would not fit. Save under another name.</source>
      <translation>{file} 中的项目词语相同，但文档、分组或列不同，其中的训练记录和结果将不再适用。请换一个名称保存。</translation>
    </message>
    <message>
      <source>{file} holds an n-gram model, not a text. Choose the text that it came from.</source>
      <translation>{file} 是 n 元模型，不是文本。请选择训练它所用的文本。</translation>
    </message>
    <message>
      <source>{file} holds no text to read. Choose another file or folder.</source>
      <translation>{file} 中没有可读的文本。请另选文件或文件夹。</translation>
    </message>
    <message>
      <source>{file} holds rescued work without its text. Put it beside its project, and resume that.</source>
      <translation>{file} 是不含文本的抢救副本。请把它放在所属项目旁边，再继续那个项目。</translation>
    </message>
    <message>
      <source>{file} holds word vectors, not a text. Import it to use them.</source>
      <translation>{file} 是词向量，不是文本。要使用它们，请导入此文件。</translation>
    </message>
    <message>
      <source>{file} includes other files, which were not followed. Open their folder.</source>
      <translation>{file} 引用了其他文件，这些文件未被读取。请打开它们所在的文件夹。</translation>
    </message>
    <message>
      <source>{file} is a Python pickle, such as a gensim model, and opening it could run code. Save its vectors with save_word2vec_format, and open those.</source>
      <translation>{file} 是 Python pickle 文件（例如 gensim 模型），打开它可能会执行代码。请用 save_word2vec_format 保存其向量后再打开。</translation>
    </message>
    <message>
      <source>{file} is a binary file, not text.</source>
      <translation>{file} 是二进制文件，不是文本。</translation>
    </message>
    <message>
      <source>{file} is a cut or damaged archive. Download or pack it again.</source>
      <translation>{file} 是被截断或已损坏的压缩包。请重新下载或重新压缩。</translation>
    </message>
    <message>
      <source>{file} is a file of the kind {kind}, which cannot be read. Save its text as plain text or a table, or read all of it as plain text, markup and all.</source>
      <translation>{file} 是 {kind} 文件，无法读取。请把其中的文字另存为纯文本或表格，或连同标记一起按纯文本读取。</translation>
    </message>
    <message>
      <source>{file} is a picture from this studio, not a text. Choose another file.</source>
      <translation>{file} 是本软件生成的图片，不是文本。请选择其他文件。</translation>
    </message>
    <message>
      <source>{file} is a project, not a text. Open it by itself.</source>
      <translation>{file} 是项目，不是文本。请单独打开它。</translation>
    </message>
    <message>
      <source>{file} is a project, which an export would destroy. Choose another name.</source>
      <translation>{file} 是项目文件，导出会覆盖它。请换一个名称。</translation>
    </message>
    <message>
      <source>{file} is a report from this studio, not a text. Open it in a browser.</source>
      <translation>{file} 是本软件生成的报告，不是文本。请用浏览器打开。</translation>
    </message>
    <message>
      <source>{file} is a scanned PDF without a text layer. Run text recognition (OCR) on it first.</source>
      <translation>{file} 是没有文字层的扫描版 PDF。请先对它做文字识别（OCR）。</translation>
    </message>
    <message>
      <source>{file} is a source of this work, and would be destroyed. Choose another name.</source>
      <translation>{file} 是这项工作的源文件，不能覆盖。请换一个名称。</translation>
    </message>
    <message>
      <source>{file} is a table that this studio saved, not a text. To read it all the same, set “Read as” to “A table”.</source>
      <translation>{file} 是本软件保存的表格，不是文本。如果仍要读取，请把“读取方式”设为“表格”。</translation>
    </message>
    <message>
      <source>{file} is a whole fastText model, not a vector file. Open the .vec file made with it.</source>
      <translation>{file} 是完整的 fastText 模型，不是向量文件。请打开与它一同生成的 .vec 文件。</translation>
    </message>
    <message>
      <source>{file} is empty: it has no words to read. Choose a file with text, or check the reading settings.</source>
      <translation>{file} 是空的：没有可读的词。请选择含有文本的文件，或检查读取设置。</translation>
    </message>
    <message>
      <source>{file} is in a format that cannot be read. Save it as DOCX, XLSX or plain text.</source>
      <translation>{file} 的格式无法读取。请另存为 DOCX、XLSX 或纯文本。</translation>
    </message>
    <message>
      <source>{file} is in an encoding that cannot be told: {encodings} fit equally well.</source>
      <translation>无法判断 {file} 的编码：{encodings} 的可能性相同。</translation>
    </message>
    <message>
      <source>{file} is in an old Office format. Save it as DOCX or XLSX.</source>
      <translation>{file} 是旧版 Office 格式。请另存为 DOCX 或 XLSX。</translation>
    </message>
    <message>
      <source>{file} is not UTF-8, and its encoding cannot be told: it may be damaged or too short.</source>
      <translation>无法判断 {file} 的编码：它不是 UTF-8，可能已损坏或太短。</translation>
    </message>
    <message>
      <source>{file} is not a vector file. Open word2vec text or binary, GloVe, fastText .vec, a table from R or pandas, or one of wvstudio's own exports.</source>
      <translation>{file} 不是向量文件。请打开 word2vec 文本或二进制文件、GloVe、fastText .vec、R 或 pandas 导出的表格，或 wvstudio 导出的文件。</translation>
    </message>
    <message>
      <source>{file} is not a whole wvstudio project: it is cut, altered, or another kind of file. Open a backup, or make a project from the text again.</source>
      <translation>{file} 不是完整的 wvstudio 项目：它可能被截断、被改动，或是别的文件。请打开备份，或用文本重新建立项目。</translation>
    </message>
    <message>
      <source>{file} is not a whole {kind} file: it is cut or damaged. Open it in its own program and save it again.</source>
      <translation>{file} 不是完整的 {kind} 文件：它被截断或已损坏。请用原来的程序打开并重新保存。</translation>
    </message>
    <message>
      <source>{file} is not an ordinary file. Choose a saved file.</source>
      <translation>{file} 不是普通文件。请选择已保存的文件。</translation>
    </message>
    <message>
      <source>{file} is not one table with a header and rows. Choose a CSV file or a workbook.</source>
      <translation>{file} 不是一张带表头和数据行的表格。请选择 CSV 文件或工作簿。</translation>
    </message>
    <message>
      <source>{file} is not valid {encoding}: {count} characters cannot be read. It may mix encodings.</source>
      <translation>{file} 不是有效的 {encoding}：有 {count} 个字符无法读取，可能混用了多种编码。</translation>
    </message>
    <message>
      <source>{file} is one of an export's side files, without its messages. To read it, open it by itself.</source>
      <translation>{file} 是导出内容的附属文件，不含其中的消息。如需读取，请单独打开。</translation>
    </message>
    <message>
      <source>{file} is open in another program, such as Excel. Close it there and try again, or choose another name.</source>
      <translation>{file} 正在其他程序（如 Excel）中打开。请在那里关闭后重试，或换一个文件名。</translation>
    </message>
    <message>
      <source>{file} is packed more than {limit} levels deep. Unpack it first.</source>
      <translation>{file} 的压缩嵌套超过 {limit} 层。请先解压。</translation>
    </message>
    <message>
      <source>{file} is password-protected. Save a copy without the password.</source>
      <translation>{file} 有密码保护。请保存一份不带密码的副本。</translation>
    </message>
    <message>
      <source>{file} is the text itself, or another source of this work. Choose another name for the project.</source>
      <translation>{file} 就是文本本身，或是这项工作的另一个源文件。请为项目换一个名称。</translation>
    </message>
    <message>
      <source>{file} is too large for a lesson: the limit is {size:,} kB. Shorten it.</source>
      <translation>{file} 对一节课来说太大了，上限是 {size:,} kB。请删短一些。</translation>
    </message>
    <message>
      <source>{file} repeats words, of which the first is kept: {words}</source>
      <translation>{file} 中有重复的词，只保留第一次出现的：{words}</translation>
    </message>
    <message>
      <source>{file} shares no word with this text, whose words include {words}. Start from vectors of the text's own language.</source>
      <translation>{file} 与这份文本（含有 {words} 等词）没有任何共同的词。请使用同一种语言的向量。</translation>
    </message>
    <message>
      <source>{file} unpacks to more than {ratio} times its size, which real text does not. If you trust it, unpack it yourself, or save it as plain text, and open the result.</source>
      <translation>{file} 解压后超过原大小的 {ratio} 倍，真实文本不会如此。如果你信任它，请自行解压或另存为纯文本后再打开。</translation>
    </message>
    <message>
      <source>{file} was matched by: {join}.</source>
      <translation>{file} 的匹配依据：{join}。</translation>
    </message>
    <message>
      <source>{file} was read as a bibliography: each record's title and abstract are a document, and its other fields were left out or became columns. “Read as: Plain text” undoes that.</source>
      <translation>{file} 已按文献题录读取：每条记录的标题和摘要是一篇文档，其余字段已略去或转为列。选择“读取方式：纯文本”可撤销。</translation>
    </message>
    <message>
      <source>{file} was read as a chat or a transcript: each turn is a document, with “speaker” and “time” as columns. “Read as: Plain text” undoes that.</source>
      <translation>{file} 已按聊天记录或转写稿读取：每次发言是一篇文档，“speaker”（说话人）和“time”（时间）各为一列。选择“读取方式：纯文本”可撤销。</translation>
    </message>
    <message>
      <source>{file} was read as a table, with a document for each row. If it is prose, set “Read as” to “Plain text”.</source>
      <translation>{file} 被当作表格读取，每行是一篇文档。如果它是普通文章，请把“读取方式”设为“纯文本”。</translation>
    </message>
    <message>
      <source>{file} was read as plain text, as the main text was.</source>
      <translation>{file} 与主文本一样，按纯文本读取。</translation>
    </message>
    <message>
      <source>{file} was read as {count} articles, each with its headline and body. Their other fields, and any cover page, were left out or became columns. “Read as: Plain text” undoes that.</source>
      <translation>{file} 已读为 {count} 篇文章，每篇含标题和正文。其余字段及封面页已略去或转为列。选择“读取方式：纯文本”可撤销。</translation>
    </message>
    <message>
      <source>{file} was saved by a newer version of wvstudio. Update wvstudio to open it.</source>
      <translation>{file} 由更新版本的 wvstudio 保存。请先更新 wvstudio。</translation>
    </message>
    <message>
      <source>{file}, line {line}: a quotation mark is not closed properly. Mend it, or save the table again from a spreadsheet.</source>
      <translation>{file} 第 {line} 行：有引号没有正确闭合。请修正，或用电子表格软件重新保存。</translation>
    </message>
    <message>
      <source>{file}, line {line}: expected two words and a score, or the four words of an analogy. Mend or remove the line.</source>
      <translation>{file} 第 {line} 行：应为两个词加一个分数，或一道类比题的四个词。请修正或删除该行。</translation>
    </message>
    <message>
      <source>{file}, line {line}: the score is empty. Fill it in, or remove the line.</source>
      <translation>{file} 第 {line} 行：分数为空。请补上，或删去该行。</translation>
    </message>
    <message>
      <source>{file}, line {line}: this is not a whole JSON record. Mend it, or read the file as plain text.</source>
      <translation>{file} 第 {line} 行：这不是一条完整的 JSON 记录。请修正，或将该文件作为纯文本读取。</translation>
    </message>
    <message>
      <source>{file}, line {line}: this is not well-formed XML ({cause}). Mend it, name its encoding, or read it as plain text.</source>
      <translation>{file} 第 {line} 行：XML 格式有误（{cause}）。请修正、指定编码，或按纯文本读取。</translation>
    </message>
    <message>
      <source>{file}, line {line}: this row has more cells than the header. Put quotation marks around text that holds the separator.</source>
      <translation>{file} 第 {line} 行：这一行的单元格比表头多。请给含有分隔符的文本加上引号。</translation>
    </message>
    <message>
      <source>{file}, line {line}: {fault} Mend the line, or get the file again.</source>
      <translation>{file} 第 {line} 行：{fault}请修正该行，或重新获取文件。</translation>
    </message>
    <message>
      <source>{file}, line {line}: {problem}</source>
      <translation>{file} 第 {line} 行：{problem}</translation>
    </message>
    <message>
      <source>{file}, record {number}: its fields ({fields}) are not those of the records before it. Put each kind of record in a file of its own.</source>
      <translation>{file} 第 {number} 条记录：它的字段（{fields}）与前面的记录不同。请把每种记录分别存为一个文件。</translation>
    </message>
    <message>
      <source>{file}: Project Gutenberg's notices were removed.</source>
      <translation>{file}：已删去古腾堡计划的声明。</translation>
    </message>
    <message>
      <source>{file}: each article's last version was read, without templates, tables and references. Redirects and the wiki's other pages were left out.</source>
      <translation>{file}：已读取每个条目的最新版本，不含模板、表格和参考文献。重定向页和维基的其他页面已略去。</translation>
    </message>
    <message>
      <source>{file}: its captions roll, so lines that they repeat were read only once.</source>
      <translation>{file}：这是滚动字幕，重复出现的行只读取一次。</translation>
    </message>
    <message>
      <source>{file}: its column of counts was left out.</source>
      <translation>{file}：其中的词频列已略去。</translation>
    </message>
    <message>
      <source>{file}: its notes were left out.</source>
      <translation>{file}：已略去注释。</translation>
    </message>
    <message>
      <source>{file}: its records keep bringing new fields. Only the first {count} are columns.</source>
      <translation>{file}：其中的记录不断出现新字段，只有前 {count} 个字段成为列。</translation>
    </message>
    <message>
      <source>{file}: letters that were encoded twice, as in “cafÃ©”, were repaired.</source>
      <translation>{file}：已修复因重复编码而产生的乱码（如“cafÃ©”）。</translation>
    </message>
    <message>
      <source>{file}: part-of-speech tags, as in word/NN, were left out. To keep them, choose the tokeniser that splits at whitespace only.</source>
      <translation>{file}：已略去“词/NN”式的词性标记。若要保留，请把分词方式设为“只按空格切分”。</translation>
    </message>
    <message>
      <source>{file}: text outside its “{name}” records was left out.</source>
      <translation>{file}：“{name}”记录以外的文字已略去。</translation>
    </message>
    <message>
      <source>{file}: the first row was taken as a header. If it is text, set “Header” to “no”.</source>
      <translation>{file}：第一行被当作表头。如果它是正文，请把“表头”设为“否”。</translation>
    </message>
    <message>
      <source>{file}: the first {count} rows were taken as a header. If only one is, set “Header” to “yes”.</source>
      <translation>{file}：前 {count} 行被当作表头。如果表头只有一行，请把“表头”设为“是”。</translation>
    </message>
    <message>
      <source>{file}: the sheet “{name}” is hidden, and was left out. To read it, unhide it.</source>
      <translation>{file}：工作表“{name}”是隐藏的，已略去。若要读取，请取消隐藏。</translation>
    </message>
    <message>
      <source>{file}: the sheet “{name}” seems to hold notes, and was left out. To read it, save it by itself.</source>
      <translation>{file}：工作表“{name}”像是说明，已略去。若要读取，请把它单独保存。</translation>
    </message>
    <message>
      <source>{file}: the spaces in {count} words became _: {words}</source>
      <translation>{file}：{count} 个词中的空格已改为 _：{words}</translation>
    </message>
    <message>
      <source>{file}: the text is taken from column “{name}”.</source>
      <translation>{file}：文本取自“{name}”列。</translation>
    </message>
    <message>
      <source>{file}: tokens of over {limit} characters were read as unknown words.</source>
      <translation>{file}：长度超过 {limit} 个字符的词已按未知词处理。</translation>
    </message>
    <message>
      <source>{file}: what {count} messages quote of earlier ones was left out.</source>
      <translation>{file}：已略去 {count} 封邮件中引用的先前邮件。</translation>
    </message>
    <message>
      <source>{file}: {count} attachments were left out.</source>
      <translation>{file}：已略去 {count} 个附件。</translation>
    </message>
    <message>
      <source>{file}: {count} comments, attachments and deleted posts were left out.</source>
      <translation>{file}：已略去 {count} 条评论、附件和已删除的文章。</translation>
    </message>
    <message>
      <source>{file}: {count} damaged characters were left out.</source>
      <translation>{file}：略去了 {count} 个损坏的字符。</translation>
    </message>
    <message>
      <source>{file}: {count} damaged records were left out.</source>
      <translation>{file}：已略去 {count} 条损坏的记录。</translation>
    </message>
    <message>
      <source>{file}: {count} headings, notices and placeholders, such as [Photo] or [laughs], are no speaker's words, and were left out.</source>
      <translation>{file}：有 {count} 处标题、通知和占位符（如 [图片]、[笑]）不是说话人的话，已略去。</translation>
    </message>
    <message>
      <source>{file}: {count} pages have no text layer.</source>
      <translation>{file}：有 {count} 页没有文字层。</translation>
    </message>
    <message>
      <source>{file}: {count} records have nothing under “{name}”, and were left out.</source>
      <translation>{file}：有 {count} 条记录的“{name}”为空，已略去。</translation>
    </message>
    <message>
      <source>{file}: {count} rows have a mark such as NA for their text, and were left out.</source>
      <translation>{file}：{count} 行的文本是 NA 之类的缺失标记，已略去。</translation>
    </message>
    <message>
      <source>{file}: {count} rows have a placeholder such as [deleted] for their text, and were left out.</source>
      <translation>{file}：有 {count} 行的正文是 [deleted] 之类的占位文字，已略去。</translation>
    </message>
    <message>
      <source>{file}: {count} rows have no word, and were left out.</source>
      <translation>{file}：{count} 行没有词，已略去。</translation>
    </message>
    <message>
      <source>{file}: {count} running heads and page numbers were left out.</source>
      <translation>{file}：已略去 {count} 处页眉和页码。</translation>
    </message>
    <message>
      <source>{file}: {count} sounds, such as [Music], were left out.</source>
      <translation>{file}：已略去 {count} 处声音标注，如 [音乐]。</translation>
    </message>
    <message>
      <source>{file}: {count} times before its lines were left out.</source>
      <translation>{file}：已略去各行前的 {count} 个时间。</translation>
    </message>
    <message>
      <source>{first} was compared with {second}.</source>
      <translation>比较了 {first} 与 {second}。</translation>
    </message>
    <message>
      <source>{flagged:,} of {shared:,} shared words differ by clearly more than their noise.</source>
      <translation>{shared:,} 个共有词中，有 {flagged:,} 个的差异明显大于噪声。</translation>
    </message>
    <message>
      <source>{flagged:,} of {tested:,} words are flagged: their company differs, and is in the top fifth for words as common. The cause may be a meaning, a topic or a set phrase, so read the quotations.</source>
      <translation>{tested:,} 个词中有 {flagged:,} 个被标出：它们的上下文不同，且差异在频率相近的词中位居前五分之一。原因可能是词义、话题或固定说法，请阅读引文。</translation>
    </message>
    <message>
      <source>{flagged:,} of {tested:,} words are used more on one side, at a false discovery rate of 5%.</source>
      <translation>{tested:,} 个词中有 {flagged:,} 个在某一组用得更多（错误发现率 5%）。</translation>
    </message>
    <message>
      <source>{flagged:,} of {tested:,} words differ, at a false discovery rate of 5%.</source>
      <translation>在 5% 的错误发现率下，{tested:,} 个词中有 {flagged:,} 个存在差异。</translation>
    </message>
    <message>
      <source>{flag} has no effect beside the other settings. Leave it out.</source>
      <translation>在其他设置下，{flag} 不起作用。请去掉它。</translation>
    </message>
    <message>
      <source>{flag} is both given and varied. Leave it out.</source>
      <translation>{flag} 既被指定又被设为变量。请去掉它。</translation>
    </message>
    <message>
      <source>{flag} is for comparing groups of documents, and “{first}” and “{second}” are not two groups. Leave it out.</source>
      <translation>{flag} 用于比较文档分组，而“{first}”和“{second}”不是两个分组。请去掉它。</translation>
    </message>
    <message>
      <source>{head} gives “{word}” a weight of {weight:.3f}</source>
      <translation>{head}给“{word}”的权重是 {weight:.3f}</translation>
    </message>
    <message>
      <source>{item}, {next}</source>
      <translation>{item}、{next}</translation>
    </message>
    <message>
      <source>{label} cannot be {value}. It must be {allowed}.</source>
      <translation>{label}不能是 {value}。它必须是{allowed}。</translation>
    </message>
    <message>
      <source>{members} and {count:,} more</source>
      <translation>{members}，另有 {count:,} 个</translation>
    </message>
    <message>
      <source>{minutes:.0f} min left</source>
      <translation>还剩 {minutes:.0f} 分钟</translation>
    </message>
    <message>
      <source>{model} has no setting “{name}”.</source>
      <translation>{model} 没有“{name}”这项设置。</translation>
    </message>
    <message>
      <source>{name} ({documents:,} documents, {words:,} words, {units:,} units)</source>
      <translation>{name}（{documents:,} 篇文档，{words:,} 个词，{units:,} 个单位）</translation>
    </message>
    <message>
      <source>{name} ({size}; licence: {licence})</source>
      <translation>{name}（{size}；许可证：{licence}）</translation>
    </message>
    <message>
      <source>{name} cannot be saved in {folder} ({cause}). Name another folder in the environment variable HF_HOME.</source>
      <translation>无法把 {name} 存入 {folder}（{cause}）。请在环境变量 HF_HOME 中指定另一个文件夹。</translation>
    </message>
    <message>
      <source>{name} has no part in this step.</source>
      <translation>{name} 不参与这一步。</translation>
    </message>
    <message>
      <source>{name} has vectors for only {share:.0%} of this text's common words. Choose a run, or vectors of the text's own language.</source>
      <translation>这份文本的常用词中，只有 {share:.0%} 在 {name} 里有向量。请选择一条训练记录，或与文本同一语言的向量。</translation>
    </message>
    <message>
      <source>{name} is imported vectors, which cannot be retrained, and this check retrains them on resampled text. Choose a run, such as one that starts from them.</source>
      <translation>{name} 是导入的词向量，无法重新训练，而这项检验要在重抽样的文本上重新训练。请选择一条训练记录，例如以这些向量为起点的记录。</translation>
    </message>
    <message>
      <source>{name} is imported vectors, without a model. Choose a run.</source>
      <translation>{name} 是导入的词向量，不带模型。请选择一条训练记录。</translation>
    </message>
    <message>
      <source>{name}, high</source>
      <translation>{name}上限</translation>
    </message>
    <message>
      <source>{name}, low</source>
      <translation>{name}下限</translation>
    </message>
    <message>
      <source>{period} has too little evidence to be the baseline.</source>
      <translation>{period} 的证据不足，不能作为基准。</translation>
    </message>
    <message>
      <source>{project} has no {kind} run. Train one first.</source>
      <translation>{project} 中没有这样的训练记录：{kind}。请先训练一个。</translation>
    </message>
    <message>
      <source>{run} (this text alone)</source>
      <translation>{run}（仅这份文本）</translation>
    </message>
    <message>
      <source>{run} (this text and {model})</source>
      <translation>{run}（这份文本与 {model}）</translation>
    </message>
    <message>
      <source>{run} ({model} alone)</source>
      <translation>{run}（仅 {model}）</translation>
    </message>
    <message>
      <source>{run} beats ignoring the context: {loss:.2f} against {baseline:.2f}.</source>
      <translation>{run} 优于不看上下文的模型：损失为 {loss:.2f}，后者为 {baseline:.2f}。</translation>
    </message>
    <message>
      <source>{run} counts words and has no vectors. Use a run that learns them, such as Recommended or CBOW.</source>
      <translation>{run} 只统计词频，没有词向量。请使用能学习词向量的模型，例如“推荐”或 CBOW。</translation>
    </message>
    <message>
      <source>{run} does not beat ignoring the context: {loss:.2f} against {baseline:.2f}.</source>
      <translation>{run} 并不优于不看上下文的模型：损失为 {loss:.2f}，后者为 {baseline:.2f}。</translation>
    </message>
    <message>
      <source>{run} does not count contexts. Use an SVD run, or a finished Recommended run.</source>
      <translation>{run} 不统计上下文。请使用 SVD，或已训练完的“推荐”。</translation>
    </message>
    <message>
      <source>{run} does not learn by steps, so it cannot be trained further.</source>
      <translation>{run} 不是逐步学习的模型，无法继续训练。</translation>
    </message>
    <message>
      <source>{run} does not learn by steps. Choose a run that does, such as CBOW.</source>
      <translation>{run} 不是逐步学习的模型。请换一个，例如 CBOW。</translation>
    </message>
    <message>
      <source>{run} has changed since this was found.</source>
      <translation>得出这个结果之后，{run} 已经改变。</translation>
    </message>
    <message>
      <source>{run} has finished already.</source>
      <translation>{run} 已经训练完毕。</translation>
    </message>
    <message>
      <source>{run} has no pretrained model. Search with the text's own vectors, or train a run that has one.</source>
      <translation>{run} 没有预训练模型。请用文本自己的向量检索，或训练一条带有预训练模型的记录。</translation>
    </message>
    <message>
      <source>{run} has no “{kind}” vectors. Use its input vectors.</source>
      <translation>{run} 没有“{kind}”向量。请使用它的输入向量。</translation>
    </message>
    <message>
      <source>{run} is a pretrained model, which learned nothing from this text, so a finding would be about the model. Choose a run such as Recommended.</source>
      <translation>{run} 是预训练模型，没有从这份文本学到任何东西，得出的结论只反映模型本身。请选择“推荐”之类的训练记录。</translation>
    </message>
    <message>
      <source>{run} is a pretrained model, which learns nothing from this text, and so cannot be retrained on it. Choose a run such as Recommended.</source>
      <translation>{run} 是预训练模型，不从这份文本学习，所以不能在其上重新训练。请选择“推荐”之类的训练记录。</translation>
    </message>
    <message>
      <source>{run} is left out. {reason}</source>
      <translation>已略去 {run}。{reason}</translation>
    </message>
    <message>
      <source>{run} reads both sides of a word, so it gives a sentence no probability and has no perplexity. Use a unigram, n-gram, NPLM, transformer or mixture run.</source>
      <translation>{run} 会读一个词的两边，因此给不出句子的概率，也没有困惑度。请使用一元模型、n 元模型、NPLM、Transformer 或混合模型。</translation>
    </message>
    <message>
      <source>{run} reads: {words}</source>
      <translation>{run} 读到：{words}</translation>
    </message>
    <message>
      <source>{run} started from random vectors. Train a run that starts from others.</source>
      <translation>{run} 是从随机向量开始的。请训练一个从已有向量开始的模型。</translation>
    </message>
    <message>
      <source>{run} was trained only on {groups}, so it cannot measure all groups alike. Choose or train a run on the whole text.</source>
      <translation>{run} 只在 {groups} 上训练过，不能公平地衡量所有分组。请选择或训练一个使用全部文本的模型。</translation>
    </message>
    <message>
      <source>{run} was trained only on {groups}, so it cannot speak of another selection. Choose or train a run on the whole text.</source>
      <translation>{run} 只在 {groups} 上训练过，不能用来说明另选的文档。请选择或训练一个使用全部文本的模型。</translation>
    </message>
    <message>
      <source>{run}: getting ready (the first start compiles for a few seconds)…</source>
      <translation>{run}：正在准备（首次启动需要编译几秒钟）…</translation>
    </message>
    <message>
      <source>{run}: reading the vectors to start from ({share:.0%})…</source>
      <translation>{run}：正在读取初始向量（{share:.0%}）…</translation>
    </message>
    <message>
      <source>{run}: {story}</source>
      <translation>{run}：{story}</translation>
    </message>
    <message>
      <source>{seconds:.0f} s left</source>
      <translation>还剩 {seconds:.0f} 秒</translation>
    </message>
    <message>
      <source>{sense}: the most typical lines first.</source>
      <translation>{sense}：最典型的例句排在前面。</translation>
    </message>
    <message>
      <source>{server} could not be reached to get {name}. Check the network, name a mirror in the environment variable HF_ENDPOINT, or give a model's folder.</source>
      <translation>无法连接 {server} 来获取 {name}。请检查网络，在环境变量 HF_ENDPOINT 中指定镜像站，或给出模型的文件夹。</translation>
    </message>
    <message>
      <source>{server} did not hand over {name} (HTTP {status}). Try again later, or choose another model.</source>
      <translation>{server} 没有提供 {name}（HTTP {status}）。请稍后重试，或另选一个模型。</translation>
    </message>
    <message>
      <source>{server} has no public model {name}, and there is no such folder either. Check the name, or give a model's folder.</source>
      <translation>{server} 上没有公开的模型 {name}，也没有这个文件夹。请检查名称，或给出模型的文件夹。</translation>
    </message>
    <message>
      <source>{server} has {name}, but not at the revision {revision}. Try another server, or train a new run with the model as it is there.</source>
      <translation>{server} 上有 {name}，但没有版本 {revision}。请换一个服务器，或用那里现有的版本重新训练。</translation>
    </message>
    <message>
      <source>{shown:,} of {known:,} words; zoom in or search for the others.</source>
      <translation>{known:,} 个词中的 {shown:,} 个；放大或搜索可看到其余的词。</translation>
    </message>
    <message>
      <source>{shown} of {count:,} columns.</source>
      <translation>共 {count:,} 列，显示 {shown} 列。</translation>
    </message>
    <message>
      <source>{value:.1%} are right (95% interval {low:.1%} to {high:.1%}), of {covered:,} covered among {total:,} analogies.</source>
      <translation>正确率 {value:.1%}（95% 区间 {low:.1%} 至 {high:.1%}），覆盖 {total:,} 道类比题中的 {covered:,} 道。</translation>
    </message>
    <message>
      <source>{words:,} training words are few for word vectors: only the commonest words' neighbours will mean much. Add a pretrained model to Recommended, or give more text of the same kind.</source>
      <translation>{words:,} 个训练词对词向量来说偏少：只有最常见的词的近邻才有意义。请为“推荐”添加预训练模型，或增加同类文本。</translation>
    </message>
    <message>
      <source>{words:,} words are held out.</source>
      <translation>留出 {words:,} 个词。</translation>
    </message>
    <message>
      <source>{words:,} words, {known:,} in the vocabulary.</source>
      <translation>共 {words:,} 个词，词汇表含 {known:,} 个。</translation>
    </message>
    <message>
      <source>× C picks each word's vector</source>
      <translation>乘以 C，取出每个词的向量</translation>
    </message>
    <message>
      <source>× the input matrix W picks each word's input vector u</source>
      <translation>乘以输入矩阵 W，取出每个词的输入向量 u</translation>
    </message>
    <message>
      <source>Σ has the table's largest singular values, and U and V its singular vectors. u is a word's vector.</source>
      <translation>Σ 是这张表最大的几个奇异值，U 和 V 是它的奇异向量。u 是词向量。</translation>
    </message>
    <message>
      <source>λ is the first model's share.</source>
      <translation>λ 是第一个模型所占的比重。</translation>
    </message>
    <message>
      <source>σ is the sigmoid. Each node j on the word's path down a tree has a vector v, and ± is the turn there.</source>
      <translation>σ 是 sigmoid 函数。该词在树中的路径上，每个节点 j 有一个向量 v，± 是在该处的转向。</translation>
    </message>
    <message>
      <source>“&lt;/s&gt;” means that the sentence ends here.</source>
      <translation>“&lt;/s&gt;”表示句子到此结束。</translation>
    </message>
    <message>
      <source>“&lt;unk&gt;” stands for all the words under the minimum count.</source>
      <translation>“&lt;unk&gt;”代表所有低于最低词频的词。</translation>
    </message>
    <message>
      <source>“Held in” is the share of repeats with the word among the ten nearest.</source>
      <translation>“保持率”是该词进入前十近邻的重复次数所占比例。</translation>
    </message>
    <message>
      <source>“Held in” is the share of repeats with the word on the same side of the axis.</source>
      <translation>“保持率”是该词位于轴的同一侧的重复次数所占比例。</translation>
    </message>
    <message>
      <source>“{command}” needs {required}, and takes only {keywords}.</source>
      <translation>“{command}”需要 {required}，且只接受 {keywords}。</translation>
    </message>
    <message>
      <source>“{condition}” is not a condition. Write a column, one of = != &lt; &lt;= &gt; &gt;=, and a value, as in year&gt;=1972.</source>
      <translation>“{condition}”不是条件。请依次写出列名、= != &lt; &lt;= &gt; &gt;= 之一和值，例如 year&gt;=1972。</translation>
    </message>
    <message>
      <source>“{condition}” was taken out of the selection.</source>
      <translation>已从选择条件中去掉“{condition}”。</translation>
    </message>
    <message>
      <source>“{label}” does not apply to this kind of text. Leave it out.</source>
      <translation>“{label}”不适用于这种文本。请去掉它。</translation>
    </message>
    <message>
      <source>“{name}” cannot be {value}. It must be {allowed}.</source>
      <translation>“{name}”不能是 {value}，它必须是{allowed}。</translation>
    </message>
    <message>
      <source>“{name}” has no effect on this model. Vary one of: {names}.</source>
      <translation>“{name}”对这个模型不起作用。可以改变的有：{names}。</translation>
    </message>
    <message>
      <source>“{name}” is a saved word list.</source>
      <translation>“{name}”是已保存的词单。</translation>
    </message>
    <message>
      <source>“{name}” is already given in line {line}.</source>
      <translation>“{name}”已经在第 {line} 行写过了。</translation>
    </message>
    <message>
      <source>“{name}” is no run or group ({known}).</source>
      <translation>“{name}”不是训练记录或分组的名称（{known}）。</translation>
    </message>
    <message>
      <source>“{name}” is not a language code. Try en, de, fr, ja or zh, or leave it to be identified.</source>
      <translation>“{name}”不是语言代码。请试试 en、de、fr、ja 或 zh，或留空以自动识别。</translation>
    </message>
    <message>
      <source>“{rule}” needs a word on each side of =, as in cooperation=co-operation.</source>
      <translation>“{rule}”的等号两边都要有词，例如 电脑=计算机。</translation>
    </message>
    <message>
      <source>“{run}” started from vectors that borrow from the pretrained model {model}.</source>
      <translation>“{run}”的初始向量借用了预训练模型 {model}。</translation>
    </message>
    <message>
      <source>“{text}” cannot be read. Write numbers and measures, such as P(love | i), with + - * / &lt; &gt; = and brackets.</source>
      <translation>无法读懂“{text}”。请只用数字和 P(love | i) 这样的量，配以 + - * / &lt; &gt; = 和括号。</translation>
    </message>
    <message>
      <source>“{text}” has no value: it divides by 0, calculates with a word, or is out of range.</source>
      <translation>“{text}”算不出结果：它除以了 0、把词当作数来计算，或者超出了范围。</translation>
    </message>
    <message>
      <source>“{text}” must be a whole number from 1 to {n}.</source>
      <translation>“{text}”必须是 1 到 {n} 的整数。</translation>
    </message>
    <message>
      <source>“{value}” is not a clear date. Write it as 1972, 1972-03 or 1972-03-14.</source>
      <translation>“{value}”不是明确的日期。请写成 1972、1972-03 或 1972-03-14。</translation>
    </message>
    <message>
      <source>“{value}” is not a number, as the column “{name}” needs.</source>
      <translation>“{name}”列需要数字，而“{value}”不是。</translation>
    </message>
    <message>
      <source>“{word}” among its neighbours, by PCA.</source>
      <translation>“{word}”在其近邻之间的位置（PCA）。</translation>
    </message>
    <message>
      <source>“{word}” by {column}</source>
      <translation>按 {column} 看“{word}”</translation>
    </message>
    <message>
      <source>“{word}” by {column} and {split}</source>
      <translation>“{word}”，按 {column} 和 {split}</translation>
    </message>
    <message>
      <source>“{word}” has no vector of its own. This one is built from its parts.</source>
      <translation>“{word}”没有自己的向量。这里的向量由子词构造。</translation>
    </message>
    <message>
      <source>“{word}” has no vector of its own. This one is built from the words around it (occurrences: {count:,}).</source>
      <translation>“{word}”没有自己的向量。这里的向量由它周围的词构造（出现 {count:,} 次）。</translation>
    </message>
    <message>
      <source>“{word}” has no vector, and stands beside no word that has one. Add commoner words.</source>
      <translation>“{word}”没有向量，它旁边的词也都没有。请加入更常见的词。</translation>
    </message>
    <message>
      <source>“{word}” has too few uses to sort into senses: {count}, and it takes {fewest}. Read its passages instead.</source>
      <translation>“{word}”的用例太少，无法划分义项：只有 {count} 个，至少需要 {fewest} 个。请直接阅读它的原文。</translation>
    </message>
    <message>
      <source>“{word}” is a marker, not a word.</source>
      <translation>“{word}”是标记，不是词。</translation>
    </message>
    <message>
      <source>“{word}” is in both {first} and {second}. Take it out of one.</source>
      <translation>“{word}”同时出现在 {first} 和 {second} 中。请从其中一组去掉。</translation>
    </message>
    <message>
      <source>“{word}” is never seen in the text.</source>
      <translation>“{word}”在文本中从未出现。</translation>
    </message>
    <message>
      <source>“{word}” is not among the words shown.</source>
      <translation>“{word}”不在当前显示的词中。</translation>
    </message>
    <message>
      <source>“{word}” is not in the vocabulary.</source>
      <translation>“{word}”不在词汇表中。</translation>
    </message>
    <message>
      <source>“{word}” is too rare: its count in the text is {count}, under the minimum count of {minimum}.</source>
      <translation>“{word}”太罕见：它在文本中出现 {count} 次，低于最低词频 {minimum}。</translation>
    </message>
    <message>
      <source>“{word}” is too rare: its count in the training text is {count}, under the minimum count of {minimum}.</source>
      <translation>“{word}”太罕见：它在训练文本中出现 {count} 次，低于最低词频 {minimum}。</translation>
    </message>
    <message>
      <source>“{word}” must stand just once before the blank.</source>
      <translation>“{word}”必须在空位之前恰好出现一次。</translation>
    </message>
    <message>
      <source>“{word}” never occurs in the documents that this run was trained on, so it has no vector here. Choose a run on the whole text.</source>
      <translation>“{word}”没有出现在这条训练记录所用的文档中，因此在这里没有向量。请选择使用全部文本的训练记录。</translation>
    </message>
    <message>
      <source>“{word}” never stands near another known word, so this run has no vector for it.</source>
      <translation>“{word}”从未与其他已知词一起出现，因此这条训练记录没有它的向量。</translation>
    </message>
    <message>
      <source>“{word}” occurs only in the held-out text, so no model has met it.</source>
      <translation>“{word}”只出现在留出文本中，模型没有见过它。</translation>
    </message>
    <message>
      <source>“{word}” per million words</source>
      <translation>每百万词中“{word}”的次数</translation>
    </message>
    <message>
      <source>↑ and ↓ count the true words that turn up and down at a node. Other nodes have no error.</source>
      <translation>↑ 和 ↓ 是在该节点向上、向下走的原词个数。其他节点没有误差。</translation>
    </message>
    <message>
      <source>⊙ multiplies number by number.</source>
      <translation>⊙ 表示逐元素相乘。</translation>
    </message>
  </context>
</TS>