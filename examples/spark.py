"""Analyse a text file on Spark with a registered model, into Parquet with a row for each line.

python examples/spark.py models:/yomiwake@champion texts.txt analysed.parquet
"""

import argparse
import os
import sys

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("PYSPARK_PYTHON", sys.executable)

import mlflow
from pyspark.sql import SparkSession, functions

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("texts")
parser.add_argument("output")
parser.add_argument("--master", default="local[*]")
args = parser.parse_args()

builder = SparkSession.builder.appName("yomiwake").master(args.master)
# A byte of text is much work, so even a small file is split among the cores, and a large one into short tasks.
builder = builder.config("spark.sql.files.openCostInBytes", "1k").config("spark.sql.files.maxPartitionBytes", "8m")
if args.master.startswith("local"):
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    builder = builder.config("spark.ui.enabled", "false")
spark = builder.getOrCreate()

analyze = mlflow.pyfunc.spark_udf(spark, args.model, env_manager="local")
texts = spark.read.text(args.texts).withColumnRenamed("value", "text")
texts.select(analyze(functions.struct("text")).alias("analysis")).select("analysis.*").write.parquet(args.output)

words = spark.read.parquet(args.output).select(functions.inline("morphemes"))
words.where(words.pos == "名詞").groupBy("canonical").count().orderBy(functions.desc("count")).show(10)
spark.stop()
