"""Every number that the importer compares with."""

# Weights of evidence. A decision whose two best values differ by less than MIN_MARGIN is a prompt.
WEAK, STRONG, DECISIVE = 1, 3, 10
MIN_MARGIN = 1

# Structure: orientation, headers, row roles and column roles
# Proportions of cells, rows or columns
FEW, SOME, MINORITY, HALF, MAJORITY = 0.1, 0.3, 0.4, 0.5, 0.6
LARGE_MAJORITY, VAST_MAJORITY, NEARLY_ALL, ALMOST_UNIQUE = 0.7, 0.8, 0.9, 0.95
# Sample sizes, which bound the cost of detection
SAMPLE_ROWS, SAMPLE_COLUMNS, SAMPLE_LABELS, MAX_PROFILED_TEXTS = 1000, 240, 60, 100
SEARCHED_ROWS, EDGE_ROWS, LABEL_COLUMNS = 30, 12, 8  # for a header or footer, key rows, and row labels
SUMMED_ROWS, LONG_SAMPLE_ROWS, MAX_TOTALS = 200, 20_000, 20
PREVIEW_FIRST_ROWS, PREVIEW_LAST_ROWS, PREVIEW_COLUMNS = 8, 3, 1000
# Rows needed to compare one with the others, to recognise a statistic, and to trust that a 0 is absent
MIN_COMPARED_ROWS, MIN_STATISTIC_ROWS, SMALL_CLASS_SIZE, MIN_CODING_ROWS = 5, 8, 20, 30
MIN_MONOTONIC_ROWS = 15  # with fewer, a heavily weighted item follows the total by chance
MAX_LABEL_WORDS, MAX_LABEL_LENGTH = 4, 40  # of a header or row label that is no sentence
MAX_STEM_LENGTH, MAX_LETTERS_LENGTH, MAX_NUMBER_LENGTH = 25, 24, 50
MAX_CERTAIN_LABEL_PROPORTION = 0.25  # of the rows that a label such as KEY may have
MAX_HEADER_ROWS, MAX_NOTE_CELLS = 3, 2
MAX_TITLE_LIKE_PERSONS = 2  # rows of codes that may precede a header
MIN_SERIES_LENGTH = 3  # columns or values that make a pattern
MIN_NUMBERED_HEADERS = 5  # 1,2,3,4,5 is a header; 1,2,3,4 may be ratings
# Distinct texts of one item's options, of all items' codes, and of a categorical column
MAX_OPTION_TEXTS, MAX_CODE_COUNT, MAX_CATEGORY_TEXTS, MAX_COVARIATE_LEVELS = 6, 12, 20, 200
MIN_ID_COUNT = 15  # distinct integers that are too many for points
MAX_PARTIAL_CREDIT, MAX_OPTION_NUMBER, MAX_RATING, MAX_PERCENTAGE = 3, 5, 11, 100
OUTLIER_RATIO, MAGNITUDE_RATIO, MAX_WEIGHT_RATIO = 3, 10, 20  # of a maximum to that of the usual item
# With the items' total: above these, a column may be an item, and is unlikely to be a background variable.
MIN_ITEM_CORRELATION, MAX_BACKGROUND_CORRELATION = 0.3, 0.45
ROUNDING_TOLERANCE, TOTAL_TOLERANCE, MEAN_RELATIVE_TOLERANCE = 0.0055, 0.051, 0.03
MIN_TOTAL_AGREEMENT, MAX_ADDITION_ERRORS, MIN_WEIGHT = 0.85, 2.5, 0.02
# A table with one row per response
MIN_LONG_ROWS, MAX_LONG_UNIQUENESS, MIN_DISTINCT_PAIRS, MAX_RESPONSE_COLUMNS = 12, 0.75, 0.98, 5
SHEET_SIZE_RATIO = 2  # by which a later sheet must exceed an earlier one

# File formats and adapters
MAX_ZIP_MEMBERS, MAX_ZIP_TABLES, MAX_SHEETS, CONVERSION_TIMEOUT_SECONDS = 20_000, 10, 100, 120
SAMPLE_BYTES, SAMPLE_LINES = 300_000, 60  # from the start of a text, for its separator and width
ENCODING_CHUNKS = 64  # of 4 kB, for encoding detection
MAX_CONTROL_PROPORTION = 0.02  # of the bytes of a text
MIN_SEPARATOR_PROPORTION = 0.4  # of the lines that contain a candidate separator
DIALECT_BYTES, DIALECT_LINE_LENGTH, MIN_DIALECT_LINES = 4000, 20_000, 12  # the sample for clevercsv
MIN_LONG_LAYOUT_COLUMNS = 3
MAX_FOOTNOTE_CELLS, MIN_FOOTNOTE_SPACES = 2, 2  # of a short last line that is no truncated row
TRUNCATION_CONTEXT_ROWS = 9  # last rows that must be regular for a short last line to be a truncation
MIN_SPACED_CELLS, MAX_RESPONSE_CELL_LENGTH = 2, 2  # short words per line in whitespace-separated text
MAX_STRING_LINE_PROPORTION, MAX_LABEL_CELLS = 0.3, 4  # short words beside a response string are its label
MIN_RESPONSE_PROPORTION = 0.7  # of the cells of a row or column of responses
STRING_SAMPLE_LINES, STRING_SAMPLE_ROWS, MAX_TITLE_LINES = 500, 200, 3
MIN_STRING_LENGTH, MIN_STRING_COUNT, STRING_GROUP_LENGTH = 3, 3, 5
MIN_FIELD_FILL_RATE, MIN_ITEM_FILL_RATE, MIN_SPAN_MATCH_RATE = 0.15, 0.3, 0.8  # in fixed-width text
BINARY_CODE_COUNT, MAX_UNDELIMITED_OPTIONS, MAX_STRING_OPTIONS = 2, 5, 6  # alphabet sizes of response strings
MIN_ID_CHARACTERS = 3  # outside the responses' alphabet, at one position of an ID
MAX_STRING_TABLE_COLUMNS, MAX_CODED_COLUMNS, MAX_CODED_VALUES = 8, 3, 7  # of a table with a string column
MAX_STRAY_CODES = 2  # distinct characters outside the usual alphabet, in one response string
MAX_HEADER_OFFSET, EXPORT_SAMPLE_ROWS, EXPORT_SAMPLE_ITEMS = 10, 500, 20
MAX_AVERAGE_ROWS, MIN_ATTEMPT_FIELDS = 2, 3  # in a Moodle report: footer rows, filled cells before the grade
MAX_LEADING_FIELDS = 10  # of the person, in a Blackboard file with a row per answer
MIN_KEY_AGREEMENT = 0.1  # proportion of responses that equal a column of right answers
HEADER_STEM_LENGTH, MAX_QUALTRICS_HEADER_ROWS = 50, 3
MIN_EXPORT_MATCH_RATE = 0.8  # of the cells or columns that must fit an export's structure

# Values, keys, attempts and versions
EPSILON, POINTS_TOLERANCE = 1e-6, 0.0101  # exports round a third of a point to 0.33
MAX_CATEGORIES, BAND_COUNT, MAX_OPTIONS, MAX_KEY_ANSWERS, MAX_TEXT_CHOICES = 21, 10, 200, 20, 6
MIN_SAMPLE_SIZE, MIN_LATE_CLASS_SIZE, MIN_RATE_ROWS, MIN_GAP_SAMPLE_SIZE = 8, 10, 15, 50  # responses
MIN_RECURRENCES, MIN_PATTERN_ITEMS, MIN_ORDERED_OPTIONS = 3, 5, 3  # items or options that make a pattern
MIN_FLAG_COUNT, MIN_MISTAKE_COUNT, MIN_SPEED_POINTS, MAX_CODE_LENGTH, MONTH_COUNT = 12, 6, 500, 20, 12
MAX_BINARY_SCORE, MAX_SHORT_SCALE, MAX_SMALL_NUMBER, MIN_SCORE_GAP = 2, 5, 10, 3
DECLARED_CODE_RATIO, FAR_VALUE_RATIO = 1.5, 3  # of a code to a declared maximum, and to the highest score
USUAL_MAX_QUANTILE, MIN_SINGLE_CHOICE_RATE, MAX_STRAY_RATE = 0.7, 0.95, 0.02
MAX_SKIP_RATE, MIN_BOOKLET_RATE = 0.3, 0.65  # empty cells: persons seldom skip more, and booklets leave more
MAX_OMIT_RATE, MIN_OPTION_RATE = 0.08, 0.15  # of zeros and of ones among option numbers
MIN_VARIANCE_RATIO, MIN_TOTAL_CORRELATION = 1.4, 0.6  # of a sum of scores to its items, and with a total
MIN_GUESSING_MARGIN, MIN_SHIFT_GAIN = 0.06, 0.15  # in the proportion of right answers under a key
MAX_OTHER_KEY_AGREEMENT, MIN_SAME_KEY_AGREEMENT = 0.5, 0.8  # of two groups' usual answers
MAX_COMPARED_CELLS, MAX_KEY_CHANGES = 2_000_000, 5  # in the check of totals
MAX_CORRECTED_KEY_RATE = 0.2  # of the items on which a later file's key row may differ from its version's
MAX_TEXTS_PER_ITEM = 50  # that are examined for prompts and notes
