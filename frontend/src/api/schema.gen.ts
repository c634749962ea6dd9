// Generated from the OpenAPI document by `npm run types`. Do not edit.

export interface paths {
    "/api/v1/datasets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Datasets
         * @description Your datasets, by default newest first.
         */
        get: operations["list_datasets"];
        put?: never;
        /**
         * Upload Dataset
         * @description Stores a file with a proposed reading of it. A file that cannot be analysed leaves nothing behind.
         */
        post: operations["upload_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/examples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Examples */
        get: operations["list_examples"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/examples/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open Example
         * @description Makes a dataset of your own from an example.
         */
        post: operations["open_example"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Dataset
         * @description With its current reading, and a preview of the matrix that this gives.
         */
        get: operations["get_dataset"];
        put?: never;
        post?: never;
        /**
         * Delete Dataset
         * @description Deletes the file and all that came from it, and stops any work on it.
         */
        delete: operations["delete_dataset"];
        options?: never;
        head?: never;
        /** Rename Dataset */
        patch: operations["rename_dataset"];
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Dataset
         * @description The file as it was uploaded.
         */
        get: operations["download_dataset"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/split": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Split Dataset
         * @description Replaces a dataset of several files, before its first analysis, with one dataset for each file.
         */
        post: operations["split_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/readings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Readings
         * @description Newest first, without those of cancelled rescores. The first is the current one.
         */
        get: operations["list_readings"];
        put?: never;
        /**
         * Add Reading
         * @description Reads the file anew. This becomes the current reading; earlier ones and their analyses stay.
         */
        post: operations["add_reading"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add Key File
         * @description Makes a new reading from the current one and a key file.
         */
        post: operations["add_key_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Rows
         * @description The file's rows, with their numbers and roles in the current reading.
         */
        get: operations["list_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/corrections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Corrections
         * @description The readings that have been analysed, newest first, each with what it changed.
         */
        get: operations["list_corrections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/readings/{reading_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Reading */
        get: operations["get_reading"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Analyses
         * @description Your analyses, newest first.
         */
        get: operations["list_analyses"];
        put?: never;
        /**
         * Start Analysis
         * @description Fits and compares the models. It answers at once; `GET /analyses/{id}?wait=60` waits for the result.
         */
        post: operations["start_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/rescore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rescore Analysis
         * @description Corrects the key or drops questions, in a new reading, and analyses that with the same options.
         *
         *     A link is carried over. Cancelling the new analysis, or deleting it unfinished, withdraws the reading.
         */
        post: operations["rescore_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Analysis
         * @description Its progress, the fits so far, and at the end the result.
         */
        get: operations["get_analysis"];
        put?: never;
        post?: never;
        /**
         * Delete Analysis
         * @description Stops it, and deletes it with its scorings and links.
         */
        delete: operations["delete_analysis"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Analysis
         * @description Stops what is unfinished and keeps the fits that are done. A rescore's correction is withdrawn.
         */
        post: operations["cancel_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/preliminary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Preliminary Result
         * @description What needs no model. It waits for no job, and is there whatever the analysis's status.
         */
        get: operations["get_preliminary_result"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/preliminary/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Preliminary Students
         * @description Students' totals, whatever the analysis's status. `model` adds the abilities of a finished fit.
         */
        get: operations["list_preliminary_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/distributions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Distributions
         * @description The score distribution, and who chose which option.
         */
        get: operations["get_distributions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Students
         * @description Students' marks and abilities, by the result's `scoring_model` unless another is named.
         */
        get: operations["list_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Fit
         * @description One fit, as soon as it is done. Only the analysis's result compares it with the others.
         */
        get: operations["get_fit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/curves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Curves */
        get: operations["get_curves"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Students Of Fit */
        get: operations["list_students_of_fit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Check
         * @description Item fit, dependence, dimensionality and posterior predictive checks.
         */
        get: operations["get_check"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/traces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Traces */
        get: operations["get_traces"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/result": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Result */
        get: operations["download_result"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Report
         * @description All that the report shows.
         */
        get: operations["get_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Report
         * @description One page that opens offline and prints well.
         */
        get: operations["download_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/comparison": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Comparison */
        get: operations["download_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Items
         * @description Classical statistics with the parameters of one fit, by default the recommended one.
         */
        get: operations["download_items"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Students */
        get: operations["download_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/draws": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Draws
         * @description The posterior draws as netCDF, for ArviZ.
         */
        get: operations["download_draws"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/fits/{model}/plausible-values": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Plausible Values */
        get: operations["download_plausible_values"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/scores": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Score Answers
         * @description Scores answers given as JSON, and stores nothing.
         */
        post: operations["score_answers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/scorings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Scorings */
        get: operations["list_scorings"];
        put?: never;
        /**
         * Score File
         * @description Scores a file of new students, matching items by name, and keeps their scores with the analysis.
         *
         *     Each row is scored by the analysis's rules. `key` and `reading` override them; a key row does not.
         */
        post: operations["score_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scorings/{scoring_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Scoring */
        get: operations["get_scoring"];
        put?: never;
        post?: never;
        /** Delete Scoring */
        delete: operations["delete_scoring"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scorings/{scoring_id}/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Scored Students */
        get: operations["list_scored_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scorings/{scoring_id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Scored Students */
        get: operations["download_scored_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/groups/curves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Group Curves
         * @description Each group's own item curves, on the reference group's scale.
         */
        get: operations["get_group_curves"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Groups
         * @description Each group's size, mean ability and spread.
         */
        get: operations["download_groups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/downloads/dif": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Dif
         * @description Differential item functioning, by item and group.
         */
        get: operations["download_dif"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Linking */
        get: operations["get_linking"];
        /**
         * Link Analysis
         * @description Links through the shared questions, in place of any link before. The result stays as it is.
         */
        put: operations["link_analysis"];
        post?: never;
        /** Delete Linking */
        delete: operations["delete_linking"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Link Status
         * @description Whether there is a link, why one was not carried over, and whether the earlier exam has changed.
         */
        get: operations["get_link_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking/matches/{earlier_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Name Matches
         * @description The questions that have the same name in an earlier analysis, and which of them need confirming.
         */
        get: operations["list_name_matches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Linked Students
         * @description The students, with abilities on the common scale.
         */
        get: operations["list_linked_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking/downloads/students": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Linked Students */
        get: operations["download_linked_students"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/linking/downloads/scores": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Score Table
         * @description From raw score to ability, for both forms.
         */
        get: operations["download_score_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Estimators
         * @description Your estimators, newest first.
         */
        get: operations["list_estimators"];
        put?: never;
        /**
         * Train Estimator
         * @description Trains an estimator on simulated exams of this size.
         */
        post: operations["train_estimator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimators/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload Estimator
         * @description Keeps an estimator that was downloaded, or trained with `ogive neural train`.
         */
        post: operations["upload_estimator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimators/{estimator_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Estimator */
        get: operations["get_estimator"];
        put?: never;
        post?: never;
        /**
         * Delete Estimator
         * @description The estimates that it has made stay.
         */
        delete: operations["delete_estimator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimators/{estimator_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Estimator
         * @description Its weights as plain JSON, for `ogive neural estimate --using`.
         */
        get: operations["download_estimator"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimators/{estimator_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel Training */
        post: operations["cancel_training"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Estimates
         * @description Your neural estimates, newest first.
         */
        get: operations["list_estimates"];
        put?: never;
        /**
         * Start Estimate
         * @description Estimates a dataset with a neural estimator, which is trained first if none suits it.
         */
        post: operations["start_estimate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimates/{estimate_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Estimate */
        get: operations["get_estimate"];
        put?: never;
        post?: never;
        /** Delete Estimate */
        delete: operations["delete_estimate"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimates/{estimate_id}/values": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Estimated Values
         * @description Every item and student, as `ogive neural estimate --json` gives them.
         */
        get: operations["get_estimated_values"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimates/{estimate_id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Estimate */
        get: operations["download_estimate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/estimates/{estimate_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Estimate
         * @description Also stops the training that it started, unless another estimate is waiting for that.
         */
        post: operations["cancel_estimate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Studies
         * @description Your studies, newest first.
         */
        get: operations["list_studies"];
        put?: never;
        /**
         * Start Study
         * @description `{}` runs the paper's design, and `{"preset": "quick"}` a short one.
         */
        post: operations["start_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{study_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Study */
        get: operations["get_study"];
        put?: never;
        post?: never;
        /** Delete Study */
        delete: operations["delete_study"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{study_id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Study */
        get: operations["download_study"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/studies/{study_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel Study */
        post: operations["cancel_study"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{analysis_id}/share": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Share */
        get: operations["get_share"];
        /**
         * Share Analysis
         * @description Makes the link unless there is one. Whoever has it needs no account.
         */
        put: operations["share_analysis"];
        post?: never;
        /**
         * Revoke Share
         * @description Ends the link for good. Sharing again makes a different one.
         */
        delete: operations["revoke_share"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/datasets/{dataset_id}/shares": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Shares
         * @description The dataset's analyses that have a link, newest first.
         */
        get: operations["list_shares"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /** Create Token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Users */
        get: operations["list_users"];
        put?: never;
        /** Invite User */
        post: operations["invite_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{user_id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reset Password
         * @description Ends the user's password, sessions and tokens, and makes a new link.
         *
         *     A disabled user stays disabled, and their link works only once they are enabled.
         */
        post: operations["reset_password"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete User
         * @description Deletes the account and everything that it owns.
         */
        delete: operations["delete_user"];
        options?: never;
        head?: never;
        /** Change User */
        patch: operations["change_user"];
        trace?: never;
    };
    "/api/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Models */
        get: operations["list_models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/priors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Priors */
        get: operations["list_priors"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/shared/{secret}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Shared Analysis
         * @description The public fields of the result, without the values that describe fewer than 10 students.
         */
        get: operations["get_shared_analysis"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/shared/{secret}/fits/{model}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Shared Fit
         * @description One fit of the shared result.
         */
        get: operations["get_shared_fit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/shared/{secret}/fits/{model}/curves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Shared Curves
         * @description An item's lists are empty where they would describe fewer than 10 students.
         */
        get: operations["get_shared_curves"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Session
         * @description Whether this server has accounts, and who you are.
         */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Sets the session cookie. Programs use an API token instead.
         */
        post: operations["sign_in"];
        /** Sign Out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change Password
         * @description Also signs you out everywhere else.
         */
        put: operations["change_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/welcome/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Link
         * @description What a one-time link is for. This does not use it up.
         */
        post: operations["check_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/welcome": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Use Link
         * @description Sets a password through a one-time link, and signs in.
         */
        post: operations["use_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Health
         * @description Answers while the process lives.
         */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Readiness
         * @description 503 unless the database and the broker answer. Without a worker, analyses are accepted and wait.
         */
        get: operations["get_readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** AbilityPair */
        AbilityPair: {
            /** Neural */
            neural: number;
            /** Bayesian */
            bayesian: number;
        };
        /** Access */
        Access: {
            /**
             * Accounts
             * @description False on a personal computer, where nobody signs in.
             */
            accounts: boolean;
            user: components["schemas"]["Identity"] | null;
            /**
             * Needs Administrator
             * @description True until the first administrator has been made.
             * @default false
             */
            needs_administrator: boolean;
        };
        /** Account */
        Account: {
            /** Id */
            id: string;
            /** Username */
            username: string;
            /** Is Admin */
            is_admin: boolean;
            /**
             * Status
             * @description `invited` until the user has chosen a password, also after a reset.
             * @enum {string}
             */
            status: "active" | "invited" | "disabled";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** AccountChange */
        AccountChange: {
            /** Is Admin */
            is_admin?: boolean | null;
            /**
             * Disabled
             * @description A disabled user cannot sign in and keeps their data.
             */
            disabled?: boolean | null;
        };
        /**
         * Agreement
         * @description Between the two sets of medians; of means for θ.
         */
        Agreement: {
            /**
             * Correlation
             * @description Null where either set does not vary.
             */
            correlation: number | null;
            /** Mean Absolute Difference */
            mean_absolute_difference: number;
        };
        /** Analysis */
        Analysis: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            /** Dataset Id */
            dataset_id: string;
            /** Dataset Name */
            dataset_name: string;
            /** Reading Id */
            reading_id: string;
            options: components["schemas"]["AnalysisOptions"];
            /** Models */
            models: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[];
            /** Recommended */
            recommended: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Jobs
             * @description One for each model, then the `conclusion` that compares them.
             */
            jobs: components["schemas"]["JobState"][];
            /**
             * Fits
             * @description The fits so far, not yet compared. Empty once there is a `result`, which holds them all.
             */
            fits: components["schemas"]["Fit"][];
            result: components["schemas"]["Result"] | null;
        };
        /** AnalysisOptions */
        AnalysisOptions: {
            /**
             * Models
             * @description Null: the seven right-or-wrong models, or `pcm`, `gpcm` and `graded` where there is partial credit.
             */
            models: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[] | null;
            /**
             * Priors
             * @default pooled
             */
            priors: ("pooled" | "paper") | components["schemas"]["Priors-Output"];
            /**
             * Seed
             * @default 1
             */
            seed: number;
            /**
             * @default {
             *       "min_ess": 400,
             *       "max_draws": 8000
             *     }
             */
            sampling: components["schemas"]["Sampling-Output"];
            /**
             * Sampler
             * @description `gibbs` samples abilities and items in turn, and suits many items. `marginal` and `nuts` sum ability
             *     out, and suit many students. All give the same posterior, and `auto` takes the quickest.
             * @default auto
             * @enum {string}
             */
            sampler: "auto" | "gibbs" | "marginal" | "nuts";
            /**
             * Harmonic Lpml
             * @description Also report the harmonic-mean estimate of LPML, for comparison with published tables.
             * @default false
             */
            harmonic_lpml: boolean;
            /**
             * Group
             * @description A column of the file that sorts the students into groups.
             */
            group: string | null;
            /**
             * Reference Group
             * @description The group that defines the scale, and with which the others are compared. Null: the largest.
             */
            reference_group: string | null;
        };
        /** AnalysisRequest */
        AnalysisRequest: {
            /**
             * Models
             * @description Null: the seven right-or-wrong models, or `pcm`, `gpcm` and `graded` where there is partial credit.
             */
            models?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[] | null;
            /**
             * Priors
             * @default pooled
             */
            priors?: ("pooled" | "paper") | components["schemas"]["Priors-Input"];
            /**
             * Seed
             * @default 1
             */
            seed?: number;
            /**
             * @default {
             *       "min_ess": 400,
             *       "max_draws": 8000
             *     }
             */
            sampling?: components["schemas"]["Sampling-Input"];
            /**
             * Sampler
             * @description `gibbs` samples abilities and items in turn, and suits many items. `marginal` and `nuts` sum ability
             *     out, and suit many students. All give the same posterior, and `auto` takes the quickest.
             * @default auto
             * @enum {string}
             */
            sampler?: "auto" | "gibbs" | "marginal" | "nuts";
            /**
             * Harmonic Lpml
             * @description Also report the harmonic-mean estimate of LPML, for comparison with published tables.
             * @default false
             */
            harmonic_lpml?: boolean;
            /**
             * Group
             * @description A column of the file that sorts the students into groups.
             */
            group?: string | null;
            /**
             * Reference Group
             * @description The group that defines the scale, and with which the others are compared. Null: the largest.
             */
            reference_group?: string | null;
            /** Dataset Id */
            dataset_id: string;
            /**
             * Reading Id
             * @description Null: the dataset's current reading.
             */
            reading_id?: string | null;
            /**
             * Source Id
             * @description The dataset's analysis whose link is carried over, if it has one. Null: the latest analysis of the
             *     same reading, or else of the dataset.
             */
            source_id?: string | null;
        };
        /** AnalysisSummary */
        AnalysisSummary: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            /** Dataset Id */
            dataset_id: string;
            /** Dataset Name */
            dataset_name: string;
            /** Reading Id */
            reading_id: string;
            options: components["schemas"]["AnalysisOptions"];
            /** Models */
            models: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[];
            /** Recommended */
            recommended: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
        };
        /**
         * AnswerFormat
         * @description Which spellings are the same answer, apart from case and spacing.
         */
        AnswerFormat: {
            /**
             * Has Option Text
             * @description `B. Oslo` is the option `B`.
             * @default false
             */
            has_option_text: boolean;
            /**
             * Is Letter Set
             * @description `DB` and `B, D` are the same two options.
             * @default false
             */
            is_letter_set: boolean;
            /**
             * Is Digit Set
             * @description `3;1` and `1, 3` are the same two options.
             * @default false
             */
            is_digit_set: boolean;
            /**
             * Is Free Text
             * @description `None` and `absent` are answers, not codes for no answer.
             * @default false
             */
            is_free_text: boolean;
        };
        /** Assumption */
        Assumption: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Warning
             * @description True where the file or its key is probably at fault.
             * @default false
             */
            warning: boolean;
            /**
             * Choices
             * @description Other ways to read it.
             * @default []
             */
            choices: components["schemas"]["Choice"][];
        };
        /** Body_add_key_file */
        Body_add_key_file: {
            /**
             * Key
             * Format: binary
             */
            key: string;
        };
        /** Body_score_file */
        Body_score_file: {
            /**
             * Key
             * @description The answer key, where it is a file of its own.
             */
            key?: string | null;
            /** Model */
            model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Ignore Key File
             * @description Do not apply a key that is among `files`.
             * @default false
             */
            ignore_key_file?: boolean;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Files
             * @description Further files, told apart by their content. Repeating `file` does the same.
             */
            files?: string[] | null;
            /**
             * Reading
             * @description A `Reading` as JSON. What it omits is proposed.
             */
            reading?: string | null;
            /**
             * Codes
             * @description Short for the reading's field of this name.
             */
            codes?: ("ratings" | "options" | "wrong-right" | "right-wrong" | "marks") | null;
        };
        /** Body_upload_dataset */
        Body_upload_dataset: {
            /**
             * Key
             * @description The answer key, where it is a file of its own.
             */
            key?: string | null;
            /** Name */
            name?: string | null;
            /**
             * Match
             * @description Short for the reading's field of this name.
             */
            match?: ("name" | "position") | null;
            /**
             * Joined
             * @description Short for the reading's field of this name.
             */
            joined?: boolean | null;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Files
             * @description Further files, told apart by their content. Repeating `file` does the same.
             */
            files?: string[] | null;
            /**
             * Reading
             * @description A `Reading` as JSON. What it omits is proposed.
             */
            reading?: string | null;
            /**
             * Codes
             * @description Short for the reading's field of this name.
             */
            codes?: ("ratings" | "options" | "wrong-right" | "right-wrong" | "marks") | null;
        };
        /** Body_upload_estimator */
        Body_upload_estimator: {
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /**
         * CategoryCurve
         * @description The chance of one mark at each of `Curves.abilities`, with its 95% band.
         */
        CategoryCurve: {
            /** Category */
            category: number;
            /** Mean */
            mean: number[];
            /** Lower */
            lower: number[];
            /** Upper */
            upper: number[];
            /**
             * Observed
             * @description The share with this mark in each of the item's ability bands.
             */
            observed: number[];
        };
        /** ChiSquare */
        ChiSquare: {
            /** Statistic */
            statistic: number;
            /** Df */
            df: number;
            /** P Value */
            p_value: number;
        };
        /** Choice */
        Choice: {
            /** Label */
            label: string;
            /**
             * Change
             * @description Fields of the reading to replace.
             */
            change: {
                [key: string]: unknown;
            };
        };
        /** ColumnReading */
        "ColumnReading-Input": {
            /**
             * Role
             * @description `response` holds a student's answer or mark. Beside it may stand the `points` it earned, a manual
             *     `override` of them, its `key`, its `maximum`, and a `label` that says which question this row was asked.
             *     A `covariate`, such as class or gender, can sort students into groups. A `frequency` says how many
             *     students the row stands for.
             * @enum {string}
             */
            role: "id" | "name" | "covariate" | "total" | "attempt" | "version" | "frequency" | "ignored" | "response" | "points" | "override" | "key" | "maximum" | "label";
            /**
             * Item
             * @description The question that the column belongs to. Null: the column's own heading.
             */
            item?: string | null;
        };
        /** ColumnReading */
        "ColumnReading-Output": {
            /**
             * Role
             * @description `response` holds a student's answer or mark. Beside it may stand the `points` it earned, a manual
             *     `override` of them, its `key`, its `maximum`, and a `label` that says which question this row was asked.
             *     A `covariate`, such as class or gender, can sort students into groups. A `frequency` says how many
             *     students the row stands for.
             * @enum {string}
             */
            role: "id" | "name" | "covariate" | "total" | "attempt" | "version" | "frequency" | "ignored" | "response" | "points" | "override" | "key" | "maximum" | "label";
            /**
             * Item
             * @description The question that the column belongs to. Null: the column's own heading.
             */
            item: string | null;
        };
        /** Comparison */
        Comparison: {
            /**
             * Recommendation
             * @description The recommendation in one plain sentence.
             */
            recommendation: string;
            /**
             * Best
             * @description The trusted fit with the highest LPML.
             */
            best: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Too Close
             * @description The trusted fits that the data cannot tell from the best.
             */
            too_close: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[];
            /** Notes */
            notes: string[];
        };
        /**
         * ConditionRow
         * @description Means over a condition's repetitions.
         */
        ConditionRow: {
            /** Training Items */
            training_items: number;
            /**
             * Series
             * @enum {string}
             */
            series: "classical" | "transformed" | "classical-radial" | "transformed-radial" | "refined" | "floor";
            /**
             * Parameter
             * @enum {string}
             */
            parameter: "a" | "b" | "c" | "theta";
            /** Mab */
            mab: number;
            /** Rmse */
            rmse: number;
        };
        /** Convergence */
        Convergence: {
            /** Converged */
            converged: boolean;
            /**
             * Min Ess
             * @description The least bulk or tail effective sample size over all parameters.
             */
            min_ess: number;
            /** Max Rhat */
            max_rhat: number;
            /** Divergences */
            divergences: number;
            /** Chains */
            chains: number;
            /**
             * Draws
             * @description Kept draws per chain.
             */
            draws: number;
        };
        /** Correction */
        Correction: {
            /**
             * Key
             * @description The accepted answer or answers by question, as in a finding's `suggested_key`.
             * @default {}
             */
            key?: {
                [key: string]: string[] | string;
            };
            /**
             * Dropped
             * @description Questions to leave out.
             * @default []
             */
            dropped?: string[];
            /**
             * Version Keys
             * @description Accepted answers by version or class, then by question, where these have keys of their own.
             * @default {}
             */
            version_keys?: {
                [key: string]: {
                    [key: string]: string[];
                };
            };
            /**
             * Base Reading Id
             * @description Send the analysis's `reading_id` to get a 409 if the dataset has been corrected since.
             */
            base_reading_id?: string | null;
        };
        /** Criteria */
        Criteria: {
            /**
             * Unit
             * @description What LPML and WAIC leave out: a student, or one answer where students are too few for that.
             * @default person
             * @enum {string}
             */
            unit: "person" | "response";
            /** Dic */
            dic: number;
            /** P D */
            p_d: number;
            /** Dic Marginal */
            dic_marginal: number;
            /** P D Marginal */
            p_d_marginal: number;
            /** Waic */
            waic: number;
            /** Lpml */
            lpml: number;
            /** Lpml Se */
            lpml_se: number;
            /**
             * Lpml Mcse
             * @description Monte Carlo error of `lpml`: how much it would move with another seed.
             */
            lpml_mcse: number;
            /**
             * Lpml Diff
             * @description `lpml` less that of the best trusted fit of the same responses. Null until the fits are compared.
             */
            lpml_diff: number | null;
            /** Lpml Diff Se */
            lpml_diff_se: number | null;
            /** Lpml Harmonic */
            lpml_harmonic: number | null;
            /**
             * High Pareto K
             * @description Persons, or responses if they are the `unit`, whose Pareto k is above `pareto_k_threshold`.
             */
            high_pareto_k: number;
            /**
             * Pareto K Threshold
             * @description min(1 − 1 / log10(draws), 0.7) over the draws of all chains, as in ArviZ.
             * @default 0.7
             */
            pareto_k_threshold: number;
        };
        /** Curves */
        Curves: {
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Abilities */
            abilities: number[];
            /** Items */
            items: components["schemas"]["ItemCurves"][];
            /**
             * Information
             * @description Test information. The standard error of an ability is one over its square root.
             */
            information: number[];
            /** Expected Score */
            expected_score: number[];
        };
        /** Dataset */
        Dataset: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * File Name
             * @description Several names are separated by commas.
             */
            file_name: string;
            /** File Bytes */
            file_bytes: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Reading Id */
            reading_id: string;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /**
             * Questions
             * @description What the file does not settle. With none open, the dataset can be analysed at once.
             */
            questions: components["schemas"]["OpenQuestion"][];
            /** Covariates */
            covariates: string[];
            /** Partial Credit */
            partial_credit: boolean;
            reading: components["schemas"]["Reading-Output"];
            preview: components["schemas"]["Preview"];
        };
        /** DatasetChange */
        DatasetChange: {
            /** Name */
            name: string;
        };
        /** DatasetEstimate */
        DatasetEstimate: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            /** Dataset Id */
            dataset_id: string;
            /** Dataset Name */
            dataset_name: string;
            /** Reading Id */
            reading_id: string;
            /**
             * Estimator Id
             * @description Null once the estimator is deleted.
             */
            estimator_id: string | null;
            /** @description The estimator's. */
            design: components["schemas"]["Design-Output"];
            /**
             * Reused
             * @description False where the estimator was trained for this estimate.
             */
            reused: boolean;
            /**
             * Jobs
             * @description `neural`, then `bayesian` if the two are compared.
             */
            jobs: components["schemas"]["JobState"][];
            neural: components["schemas"]["NeuralItems"] | null;
            comparison: components["schemas"]["NeuralComparison"] | null;
        };
        /** DatasetEstimateSummary */
        DatasetEstimateSummary: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            /** Dataset Id */
            dataset_id: string;
            /** Dataset Name */
            dataset_name: string;
            /** Reading Id */
            reading_id: string;
            /**
             * Estimator Id
             * @description Null once the estimator is deleted.
             */
            estimator_id: string | null;
            /** @description The estimator's. */
            design: components["schemas"]["Design-Output"];
            /**
             * Reused
             * @description False where the estimator was trained for this estimate.
             */
            reused: boolean;
        };
        /**
         * DatasetShare
         * @description A shared analysis of a dataset.
         */
        DatasetShare: {
            /** Analysis Id */
            analysis_id: string;
            /**
             * Analysis Created At
             * Format: date-time
             */
            analysis_created_at: string;
            /** Path */
            path: string;
            /**
             * Outdated
             * @description Whether the key or the reading of the file was changed after the analysis.
             */
            outdated: boolean;
        };
        /**
         * DatasetSummary
         * @description The counts and questions are those of the current reading, which is the latest.
         */
        DatasetSummary: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * File Name
             * @description Several names are separated by commas.
             */
            file_name: string;
            /** File Bytes */
            file_bytes: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Reading Id */
            reading_id: string;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /**
             * Questions
             * @description What the file does not settle. With none open, the dataset can be analysed at once.
             */
            questions: components["schemas"]["OpenQuestion"][];
            /** Covariates */
            covariates: string[];
            /** Partial Credit */
            partial_credit: boolean;
        };
        /**
         * Design
         * @description What an estimator is trained for.
         */
        "Design-Input": {
            /**
             * Method
             * @default refined
             * @enum {string}
             */
            method?: "classical" | "transformed" | "refined";
            /**
             * Model
             * @description `3pl` adds guessing, and needs the `refined` method.
             * @default 2pl
             * @enum {string}
             */
            model?: "2pl" | "3pl";
            /**
             * Network
             * @description `radial` gives `classical` and `transformed` radial-basis networks in place of the 10-7-3-1.
             * @default backprop
             * @enum {string}
             */
            network?: "backprop" | "radial";
            /**
             * Exams
             * @description Train on at most this many simulated exams. Null: as many as the budget allows.
             */
            exams?: number | null;
            /**
             * Seed
             * @default 1
             */
            seed?: number;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /**
             * Missing
             * @description The share of answers that are missing.
             * @default 0
             */
            missing?: number;
        };
        /**
         * Design
         * @description What an estimator is trained for.
         */
        "Design-Output": {
            /**
             * Method
             * @default refined
             * @enum {string}
             */
            method: "classical" | "transformed" | "refined";
            /**
             * Model
             * @description `3pl` adds guessing, and needs the `refined` method.
             * @default 2pl
             * @enum {string}
             */
            model: "2pl" | "3pl";
            /**
             * Network
             * @description `radial` gives `classical` and `transformed` radial-basis networks in place of the 10-7-3-1.
             * @default backprop
             * @enum {string}
             */
            network: "backprop" | "radial";
            /**
             * Exams
             * @description Train on at most this many simulated exams. Null: as many as the budget allows.
             */
            exams: number | null;
            /**
             * Seed
             * @default 1
             */
            seed: number;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /**
             * Missing
             * @description The share of answers that are missing.
             * @default 0
             */
            missing: number;
        };
        /** Dimensionality */
        Dimensionality: {
            /** @description The largest eigenvalue of the residuals' correlations. */
            eigenvalue: components["schemas"]["Replicated"];
            /**
             * Loadings
             * @description Each item's loading on that component.
             */
            loadings: number[];
            /** Second Dimension */
            second_dimension: boolean;
        };
        /**
         * Distributions
         * @description The data of the charts that need no model.
         */
        Distributions: {
            scores: components["schemas"]["ScoreDistribution"];
            /** Options */
            options: components["schemas"]["OptionCurves"][];
        };
        /** Errors */
        Errors: {
            /**
             * Mab
             * @description Mean absolute error, of the medians where there are any.
             */
            mab: number;
            /**
             * Rmse
             * @description Root mean squared error, of the means.
             */
            rmse: number;
            /**
             * Coverage
             * @description The share of 90% intervals that hold the true value.
             */
            coverage: number | null;
        };
        /**
         * Estimate
         * @description A posterior summary. `lower` and `upper` bound the central 95%.
         */
        Estimate: {
            /** Mean */
            mean: number;
            /** Sd */
            sd: number;
            /** Median */
            median: number;
            /** Lower */
            lower: number;
            /** Upper */
            upper: number;
        };
        /** EstimateRequest */
        EstimateRequest: {
            /** Dataset Id */
            dataset_id: string;
            /**
             * Reading Id
             * @description Null: the dataset's current reading.
             */
            reading_id?: string | null;
            /**
             * Estimator Id
             * @description Null: one of yours that suits the dataset and the recipe, or else a newly trained one.
             */
            estimator_id?: string | null;
            /**
             * @default {
             *       "method": "refined",
             *       "model": "2pl",
             *       "network": "backprop",
             *       "seed": 1
             *     }
             */
            recipe?: components["schemas"]["Recipe"];
            /**
             * Compare
             * @description Also fit the Bayesian model, and compare the two.
             * @default true
             */
            compare?: boolean;
        };
        /** Estimator */
        Estimator: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            design: components["schemas"]["Design-Output"];
            /**
             * Stage
             * @description What the training is doing, in plain words.
             */
            stage: string | null;
            /**
             * Loss Curves
             * @description One for each network, growing while it trains.
             */
            loss_curves: components["schemas"]["LossCurve"][];
            /** @description Once it is trained: what on, and its error on held-out simulations. */
            summary: components["schemas"]["EstimatorSummary"] | null;
        };
        /** EstimatorSummary */
        EstimatorSummary: {
            design: components["schemas"]["Design-Output"];
            trained_on: components["schemas"]["Simulated"];
            tested_on: components["schemas"]["Simulated"];
            /**
             * Errors
             * @description On the exams of `tested_on`, which training never saw.
             */
            errors: {
                [key: string]: components["schemas"]["Errors"];
            };
            /** Loss Curves */
            loss_curves: components["schemas"]["LossCurve"][];
        };
        /**
         * ExamForm
         * @description Students and items on one scale. Booklets that shared items connect are one form.
         */
        ExamForm: {
            /**
             * Number
             * @description From 1, in the order of each form's first item.
             */
            number: number;
            /** Persons */
            persons: number;
            /** Items */
            items: string[];
            /**
             * Ranked By
             * @description `total` where all were offered the same items. Otherwise `ability` under the scoring model or, without
             *     a fit, the `proportion` of the possible total.
             * @enum {string}
             */
            ranked_by: "total" | "ability" | "proportion";
            /**
             * Allows Exemptions
             * @description Whether a few items that a student was excused from are left out of their maximum. The student is
             *     then ranked by their total scaled to `max_score`.
             * @default false
             */
            allows_exemptions: boolean;
            /** Max Score */
            max_score: number;
            /** Mean Share */
            mean_share: number;
            /** Reliability */
            reliability: number | null;
            /** Score Error */
            score_error: number | null;
            percentile_table: components["schemas"]["PercentileTable"] | null;
        };
        /**
         * ExamSummary
         * @description Scores here are totals: the file's points if `in_points`, and else raw scores.
         */
        ExamSummary: {
            /**
             * Scored
             * @description Students who answered anything.
             */
            scored: number;
            /**
             * Complete
             * @description Whether each of them was offered every item. If not, totals have different maxima.
             */
            complete: boolean;
            /**
             * In Points
             * @default false
             */
            in_points: boolean;
            /** Max Score */
            max_score: number;
            /** Mean Score */
            mean_score: number;
            /** Sd Score */
            sd_score: number;
            /**
             * Mean Share
             * @description The share of the possible marks that was earned.
             */
            mean_share: number;
            /**
             * Share Counts
             * @description Students by the share of their possible marks that they earned, in even steps from none to all.
             */
            share_counts: number[];
            /**
             * Alpha
             * @description Cronbach's alpha of the total. With booklets, that of the number of items a typical student saw.
             */
            alpha: number | null;
            /**
             * Ability Reliability
             * @description The share of the variance in ability that the scoring model's abilities capture.
             */
            ability_reliability: number | null;
            /**
             * Adaptive
             * @description Whether students seem to have been given items by their ability, which voids `alpha`.
             */
            adaptive: boolean;
            /**
             * Reliability
             * @description The figure to show: the congeneric reliability of the total or, where students are ranked by ability,
             *     that of the abilities. With several `forms`, the mean within them. Null for under 10 students.
             */
            reliability: number | null;
            /**
             * Score Error
             * @description The standard error of a total.
             */
            score_error: number | null;
            /** Reliability Text */
            reliability_text: string;
            /**
             * Targeting Text
             * @description Whom the exam measures well. Null without a fit, or if it measures nobody well.
             */
            targeting_text: string | null;
            /**
             * Forms
             * @description More than one means that the design is disconnected. Empty in results of release 0.1.0.
             * @default []
             */
            forms: components["schemas"]["ExamForm"][];
        };
        /** Example */
        Example: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /**
             * Group
             * @description A column worth comparing groups by.
             */
            group: string | null;
        };
        /** FailedFit */
        FailedFit: {
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Reason */
            reason: string;
        };
        /** FieldError */
        FieldError: {
            /**
             * Field
             * @description The dotted path in the body, or the parameter's name. Empty if the error is about the whole body.
             */
            field: string;
            /**
             * Type
             * @description Pydantic's error type, such as `less_than_equal` or `missing`.
             */
            type: string;
            /** Message */
            message: string;
            /**
             * Limits
             * @description The violated constraint, such as `{"le": 20}` or `{"max_length": 200}`.
             */
            limits: {
                [key: string]: number | string;
            };
        };
        /** Finding */
        Finding: {
            /**
             * Code
             * @enum {string}
             */
            code: "disconnected_design" | "suspect_key" | "no_variance" | "weak_discrimination" | "attractive_distractor" | "dependence" | "misfit" | "dif" | "second_dimension" | "too_hard" | "too_easy" | "distractor_outdrew_key" | "unused_distractor" | "small_class" | "short_exam" | "adaptive" | "unchecked";
            /**
             * Severity
             * @description A problem changes students' scores, a warning weakens the exam, a note is worth knowing.
             * @enum {string}
             */
            severity: "problem" | "warning" | "note";
            /**
             * Item
             * @description The item's name. Null for a finding about the whole exam.
             */
            item: string | null;
            /** Title */
            title: string;
            /**
             * Message
             * @description What was seen, in plain words.
             */
            message: string;
            /**
             * Advice
             * @description What to do about it.
             */
            advice: string;
            /**
             * Related Items
             * @default []
             */
            related_items: string[];
            /**
             * Suggested Key
             * @description Where the key is in doubt: the likely answer by item name, ready to rescore with.
             * @default {}
             */
            suggested_key: {
                [key: string]: string;
            };
            /**
             * Is Pooled
             * @description Whether this stands for a finding on each of `related_items`. Above 200 items, only the worst ten of
             *     a code are listed singly.
             * @default false
             */
            is_pooled: boolean;
        };
        /** Fit */
        Fit: {
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Parameters */
            parameters: number;
            /**
             * Partial Credit
             * @description Whether this fit saw partial credit. Criteria compare only between fits that agree on this.
             */
            partial_credit: boolean;
            /**
             * Guessing Assumed
             * @description Whether the prior expects guessing on items that may allow none.
             * @default false
             */
            guessing_assumed: boolean;
            /**
             * Cpu Seconds
             * @description CPU time of mode search, warm-up and sampling, over all threads.
             */
            cpu_seconds: number;
            /**
             * Summary Cpu Seconds
             * @description CPU time of diagnostics, criteria, abilities and curves.
             */
            summary_cpu_seconds: number;
            criteria: components["schemas"]["Criteria"];
            convergence: components["schemas"]["Convergence"];
            method: components["schemas"]["Method"];
            /** Items */
            items: components["schemas"]["ItemEstimates"][];
            /**
             * Groups
             * @default []
             */
            groups: components["schemas"]["GroupEstimates"][];
            /** @description Null where the priors fix it. */
            item_population: components["schemas"]["ItemPopulation"] | null;
        };
        /**
         * FitCheck
         * @description How well one fit describes the answers, and the distributions of its per-student values.
         */
        FitCheck: {
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Replicates */
            replicates: number;
            /**
             * Replicated Persons
             * @description Students in each simulated exam. In a large exam they are a random sample, and `scores` and
             *     `dimensionality` compare that sample. Item and pair statistics always use everyone.
             */
            replicated_persons: number;
            /** Items */
            items: components["schemas"]["ItemFit"][];
            /**
             * Pairs
             * @description The dependent pairs and those nearest to it, worst first.
             */
            pairs: components["schemas"]["ItemPair"][];
            /**
             * Q3
             * @description Row j holds Q3 of item j with each earlier item. Null above 200 items.
             */
            q3: (number | null)[][] | null;
            dimensionality: components["schemas"]["Dimensionality"] | null;
            scores: components["schemas"]["ScoreCheck"];
            /** @description Of lz*. */
            person_fit: components["schemas"]["Histogram"];
            abilities: components["schemas"]["Histogram"];
            /** @description The first bin includes the students whose weights needed no smoothing. */
            pareto_k: components["schemas"]["Histogram"];
        };
        /**
         * Form
         * @description One exam, and the students who took it, on the common scale.
         */
        Form: {
            /** Title */
            title: string;
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Persons */
            persons: number;
            /** @description Of its students' abilities. Null where they define the scale, with mean 0 and SD 1. */
            mean: components["schemas"]["Estimate"] | null;
            sd: components["schemas"]["Estimate"] | null;
            /**
             * Scores
             * @description From raw score to ability, for a student who saw every question.
             */
            scores: components["schemas"]["ScoreRow"][];
        };
        /** Group */
        Group: {
            /** Name */
            name: string;
            /**
             * Persons
             * @description Those who answered anything.
             */
            persons: number;
            /**
             * Mean Share
             * @description The share of the possible marks that they earned. Null for a group that is too small.
             */
            mean_share: number | null;
            /**
             * @description Of ability, without the items flagged for this group. Null for the reference group, which is N(0, 1),
             *     and for a group that is too small or has all marks or none.
             */
            mean: components["schemas"]["Estimate"] | null;
            sd: components["schemas"]["Estimate"] | null;
            /**
             * Note
             * @description What could not be judged for this group, and why.
             */
            note: string | null;
            /**
             * Items
             * @description In the exam's order. Empty for the reference group, and for a group that is too small.
             */
            items: components["schemas"]["ItemContrast"][];
        };
        /** GroupComparison */
        GroupComparison: {
            /** Column */
            column: string;
            /**
             * Reference
             * @description The group with which each other is compared.
             */
            reference: string;
            /**
             * Model
             * @description The model behind the abilities, the Bayesian differences and the curves.
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /**
             * Summary
             * @description The comparison in plain sentences.
             */
            summary: string[];
            /**
             * Groups
             * @description The reference group first.
             */
            groups: components["schemas"]["Group"][];
        };
        /**
         * GroupCurve
         * @description The expected share of an item's marks at each of `GroupCurves.abilities`, with its 95% band.
         */
        GroupCurve: {
            /** Group */
            group: string;
            /** Mean */
            mean: number[];
            /** Lower */
            lower: number[];
            /** Upper */
            upper: number[];
        };
        /**
         * GroupCurves
         * @description Each group's own curves, on the reference group's scale.
         */
        GroupCurves: {
            /** Abilities */
            abilities: number[];
            /** Items */
            items: components["schemas"]["ItemGroupCurves"][];
        };
        /**
         * GroupEstimates
         * @description A group's ability distribution. Null where it is fixed to define the scale.
         */
        GroupEstimates: {
            /** Name */
            name: string;
            /** Persons */
            persons: number;
            mean: components["schemas"]["Estimate"] | null;
            sd: components["schemas"]["Estimate"] | null;
        };
        /** Health */
        Health: {
            /**
             * Status
             * @default ok
             * @constant
             */
            status: "ok";
        };
        /**
         * Histogram
         * @description `counts[i]` values lie from `edges[i]` up to `edges[i + 1]`.
         */
        Histogram: {
            /** Edges */
            edges: number[];
            /** Counts */
            counts: number[];
        };
        /** Identity */
        Identity: {
            /** Id */
            id: string;
            /** Username */
            username: string;
            /** Is Admin */
            is_admin: boolean;
        };
        /**
         * Interval
         * @description `lower` and `upper` bound the central 90%. The paper's methods give one number and no interval.
         */
        Interval: {
            /** Mean */
            mean: number;
            /** Median */
            median: number;
            /** Lower */
            lower: number | null;
            /** Upper */
            upper: number | null;
        };
        /** Invitation */
        Invitation: {
            account: components["schemas"]["Account"];
            /**
             * Path
             * @description The address on this server where the user chooses a password. It works once, within seven days.
             */
            path: string;
        };
        /** InvitationRequest */
        InvitationRequest: {
            /** Username */
            username: string;
            /**
             * Is Admin
             * @default false
             */
            is_admin?: boolean;
        };
        /**
         * ItemContrast
         * @description One item in one group against the reference group. Null where too few answers compare.
         */
        ItemContrast: {
            /** Name */
            name: string;
            /** Answered */
            answered: number;
            /** Reference Answered */
            reference_answered: number;
            /**
             * Anchor
             * @description Whether the item counts towards the purified score on which students are matched.
             */
            anchor: boolean;
            /**
             * @description Matched on the anchors and the item itself. Class B or C is a `dif` finding, unless
             *     `adjusted_p_value` is 0.05 or more.
             */
            mantel_haenszel: components["schemas"]["MantelHaenszel"] | null;
            /** @description Matched on all items, as most other programs do by default. */
            unpurified: components["schemas"]["MantelHaenszel"] | null;
            /** @description The log odds of success in this group less those in the reference group, at equal ability. */
            difference: components["schemas"]["Estimate"] | null;
            /** @description This group's slope over the reference group's. */
            slope_ratio: components["schemas"]["Estimate"] | null;
            /**
             * Adjusted P Value
             * @description The p-value of `mantel_haenszel`, adjusted over the groups compared on this item (Benjamini-Hochberg).
             *     Above 200 items, it is adjusted over the items too. Null without a test, and in results that were
             *     stored without it.
             */
            adjusted_p_value: number | null;
        };
        /** ItemCurves */
        ItemCurves: {
            /** Name */
            name: string;
            /**
             * Categories
             * @description A right-or-wrong item has one curve, for category 1. Other items have one for each category from 0.
             */
            categories: components["schemas"]["CategoryCurve"][];
            /** Band Abilities */
            band_abilities: number[];
            /**
             * Band Persons
             * @description Students count towards each band by their chance of being in it, so these are not whole numbers.
             */
            band_persons: number[];
            /** Information */
            information: number[];
        };
        /**
         * ItemEstimates
         * @description P(correct) = guessing + (1 − guessing) · F(slope · ability + intercept). Null: fixed or absent.
         */
        ItemEstimates: {
            /** Name */
            name: string;
            slope: components["schemas"]["Estimate"] | null;
            intercept: components["schemas"]["Estimate"] | null;
            /** @description −intercept / slope, per draw; show its median. With several marks, the mean over the item's steps. */
            difficulty: components["schemas"]["Estimate"] | null;
            guessing: components["schemas"]["Estimate"] | null;
            /**
             * Intercepts
             * @description For an item with several marks: d_1, d_2, … in place of `intercept`.
             */
            intercepts: components["schemas"]["Estimate"][] | null;
            /** @description The chance that even the strongest students get a question right. */
            upper_asymptote: components["schemas"]["Estimate"] | null;
        };
        /**
         * ItemFit
         * @description Null where an item has too few answers, or no variance.
         */
        ItemFit: {
            /** Name */
            name: string;
            /** @description Orlando and Thissen's S-X². Null with missing answers, where raw scores do not compare. */
            s_x2: components["schemas"]["ChiSquare"] | null;
            /** @description Observed against predicted scores, in bands of ability as judged from the other answers. */
            band_x2: components["schemas"]["Replicated"] | null;
            /**
             * Rmsd
             * @description The typical gap in those bands, as a share of full marks, with sampling noise taken out.
             */
            rmsd: number | null;
            infit: components["schemas"]["Replicated"] | null;
            outfit: components["schemas"]["Replicated"] | null;
            /**
             * Misfit
             * @description Whether the gap is both beyond chance, given the number of items, and large enough to matter.
             */
            misfit: boolean;
        };
        /** ItemGroupCurves */
        ItemGroupCurves: {
            /** Name */
            name: string;
            /** Curves */
            curves: components["schemas"]["GroupCurve"][];
        };
        /** ItemPair */
        ItemPair: {
            /** First */
            first: string;
            /** Second */
            second: string;
            /** Persons */
            persons: number;
            /**
             * Q3
             * @description Yen's Q3: the correlation of the two items' residuals.
             */
            q3: number;
            /**
             * Expected
             * @description Q3 in exams simulated from the posterior, which is below zero on a short test.
             */
            expected: number;
            /** Z */
            z: number;
            /** Dependent */
            dependent: boolean;
        };
        /**
         * ItemParameters
         * @description Null: nobody answered the item, or the model has no such parameter.
         */
        ItemParameters: {
            /** Name */
            name: string;
            a: components["schemas"]["Interval"] | null;
            b: components["schemas"]["Interval"] | null;
            c: components["schemas"]["Interval"] | null;
        };
        /**
         * ItemPopulation
         * @description The estimated distribution of the item parameters. Null: fixed.
         *
         *     A location is an intercept, or the mean step of an item with several marks.
         */
        ItemPopulation: {
            log_slope_mean: components["schemas"]["Estimate"] | null;
            log_slope_sd: components["schemas"]["Estimate"] | null;
            location_mean: components["schemas"]["Estimate"] | null;
            location_sd: components["schemas"]["Estimate"] | null;
            /** @description Of slope with location. */
            correlation: components["schemas"]["Estimate"] | null;
        };
        /**
         * ItemRules
         * @description How an item's cells become points, and the points a category of the model.
         */
        ItemRules: {
            /**
             * Is Excluded
             * @description The item counts towards no score. An answer to it still shows that the student was present.
             * @default false
             */
            is_excluded: boolean;
            /**
             * Version
             * @description Set where each version has its own items. The item's name then ends in this label, in parentheses.
             */
            version: string | null;
            /**
             * Source
             * @description `key`: the answer is compared with the key. `points`: the file's points count, and the key applies
             *     only where a file has none. `none`: an excluded item that was never scored.
             * @default points
             * @enum {string}
             */
            source: "key" | "points" | "none";
            /**
             * Key
             * @description The accepted answers, after any correction. With the source `key`, it outranks `version_keys`.
             * @default []
             */
            key: string[];
            /**
             * Version Keys
             * @description The accepted answers by version. With neither kind of key, a row's own key cell applies.
             * @default {}
             */
            version_keys: {
                [key: string]: string[];
            };
            /**
             * Keyed Versions
             * @description The versions whose key came from a key row or from the user, and so outranks a row's own cells.
             * @default []
             */
            keyed_versions: string[];
            /**
             * Key Cells
             * @description The answers that a row's own key cell accepts, where its text is ambiguous, as `BD` is.
             * @default {}
             */
            key_cells: {
                [key: string]: string[];
            };
            /** @description Null where the analysed file held no answers to this item. */
            answer_format: components["schemas"]["AnswerFormat"] | null;
            /**
             * Literal Answers
             * @description Texts such as `1` and `true` that are answers to this item, and so never taken for points.
             * @default []
             */
            literal_answers: string[];
            /**
             * Codes
             * @description Texts with a special meaning in this item, such as `9` for missing.
             * @default {}
             */
            codes: {
                [key: string]: "right" | "wrong" | "blank" | "missing" | "absent" | "value";
            };
            /**
             * Text Points
             * @description Texts that stand for a number, such as the words of a rating scale.
             * @default {}
             */
            text_points: {
                [key: string]: number;
            };
            /**
             * Rewards Speed
             * @description Any points above 0 mean a right answer, as in a quiz game.
             * @default false
             */
            rewards_speed: boolean;
            /**
             * Was Presented
             * @description False where the whole class had nothing for this item. An empty cell is then not presented.
             * @default true
             */
            was_presented: boolean;
            /**
             * Max Points
             * @description What full credit counts in the total.
             * @default 1
             */
            max_points: number;
            /**
             * Weight
             * @description The factor from the points in a file to the points in the total.
             * @default 1
             */
            weight: number;
            /**
             * Is Max Declared
             * @description The file or the user gave the maximum. Otherwise it is the highest seen.
             * @default false
             */
            is_max_declared: boolean;
            /**
             * Keeps Extra Credit
             * @description Points above a declared maximum count in the total. Otherwise that maximum caps them.
             * @default false
             */
            keeps_extra_credit: boolean;
            /**
             * File Max Points
             * @description The maximum that the analysed file declared. Points out of another maximum are rescaled to it.
             */
            file_max_points: number | null;
            /**
             * Category Points
             * @description The points at which each of the model's categories starts.
             * @default [
             *       0,
             *       1
             *     ]
             */
            category_points: number[];
            /**
             * Tolerance
             * @description Points this far below a category reach it, since exports round a third of a point to 0.33.
             * @default 0.0101
             */
            tolerance: number;
            /**
             * Is Banded
             * @description The class had too many distinct scores, so each category is a range of them. Totals stay exact.
             * @default false
             */
            is_banded: boolean;
            /**
             * Is Rating
             * @description The numbers are ratings, so a blank that counts as wrong is the lowest rating and not 0.
             * @default false
             */
            is_rating: boolean;
        };
        /**
         * ItemStatistics
         * @description Classical statistics, over everyone who saw the item. Null where the answers do not define one.
         */
        ItemStatistics: {
            /** Name */
            name: string;
            /**
             * Max Score
             * @description Scores count an item's steps from 0, whatever they are worth in the file.
             */
            max_score: number;
            /**
             * Marks
             * @description The file's mark or rating for each score; empty where they are the same.
             */
            marks: number[];
            /** Key */
            key: string[];
            /** Answered */
            answered: number;
            /**
             * Pass Rate
             * @description The mean mark as a share of the item's maximum. Ratings count from their lowest.
             */
            pass_rate: number | null;
            /** Sd */
            sd: number | null;
            /** Item Rest Correlation */
            item_rest_correlation: number | null;
            /**
             * Alpha Without
             * @description The exam's `alpha` with this item left out.
             */
            alpha_without: number | null;
            /** Options */
            options: components["schemas"]["OptionStatistics"][];
            /**
             * Reliability Without
             * @description The `reliability` of the item's form with this item left out. Null unless that form is ranked by
             *     total, and in results of release 0.1.0.
             */
            reliability_without: number | null;
            /**
             * Version Keys
             * @description The accepted answers by version or class, where they differ. `key` is then empty.
             * @default {}
             */
            version_keys: {
                [key: string]: string[];
            };
        };
        /** ItemTraces */
        ItemTraces: {
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Item */
            item: string;
            /** Traces */
            traces: components["schemas"]["Trace"][];
        };
        /** JobState */
        JobState: {
            /**
             * Name
             * @description In an analysis, a model's name or `conclusion`.
             */
            name: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Stage
             * @description What a running job is doing, in plain words.
             */
            stage: string | null;
            /** Progress */
            progress: number;
            /**
             * Reason
             * @description Why it failed, or why it is being tried again.
             */
            reason: string | null;
            /** Attempts */
            attempts: number;
            /** Detail */
            detail: {
                [key: string]: unknown;
            } | null;
        };
        /**
         * LayoutRules
         * @description The analysed table. A later file's columns get the roles of those with the same header.
         */
        LayoutRules: {
            /** Encoding */
            encoding: string | null;
            /**
             * Is Transposed
             * @default false
             */
            is_transposed: boolean;
            /**
             * Header Row Digests
             * @description Identifies the header rows. A digest is the first 16 hex digits of the SHA-256 of a row's non-empty
             *     cells, joined by tabs.
             * @default []
             */
            header_row_digests: string[];
            /**
             * Row Roles By Digest
             * @description Identifies rows such as "Class average" by the digest of their label: the cells that are neither
             *     numbers nor an item's. A row that looks like a student's is never listed.
             * @default {}
             */
            row_roles_by_digest: {
                [key: string]: "student" | "key" | "maximum" | "ignored";
            };
            /**
             * Versions
             * @description The labels in the version column, including any that has no key.
             * @default []
             */
            versions: string[];
            /** Headers */
            headers: string[];
            /**
             * Columns
             * @description By index from 0. Any other column holds the responses to the item that its header names.
             * @default {}
             */
            columns: {
                [key: string]: components["schemas"]["ColumnReading-Output"];
            };
        };
        /** Link */
        Link: {
            /**
             * Secret
             * @description What follows `#` in the link.
             */
            secret: string;
        };
        /** LinkRequest */
        LinkRequest: {
            /**
             * Model
             * @description The earlier analysis's fit whose scale is kept. Null: its recommended one.
             */
            model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Shared
             * @description For each shared question, its name in the new exam and then in the earlier one. Null: equal names.
             */
            shared?: {
                [key: string]: string;
            } | null;
            /**
             * Same Numbers
             * @description Confirms that the same numbers are the same questions. Without it or `shared`, questions that are
             *     merely numbered alike (Q1, Item 2, 3a) are not paired.
             * @default false
             */
            same_numbers?: boolean;
            /**
             * Earlier Id
             * @description A finished analysis. If it is itself linked, its scale is handed on.
             */
            earlier_id: string;
        };
        /** LinkStatus */
        LinkStatus: {
            /**
             * Status
             * @description `pending` and `failed` concern a link that is carried over from another analysis.
             * @enum {string}
             */
            status: "unlinked" | "pending" | "linked" | "failed";
            /**
             * Reason
             * @description Why it failed.
             */
            reason: string | null;
            /** Earlier Name */
            earlier_name: string | null;
            /**
             * Earlier Change
             * @description What happened to the earlier analysis after the link was made. The link keeps its numbers.
             */
            earlier_change: ("corrected" | "relinked" | "deleted") | null;
            /**
             * Replacement Id
             * @description The finished analysis to link to instead, with the same pairing, if the earlier one changed.
             */
            replacement_id: string | null;
            /**
             * Shared
             * @description The link's pairing, as `PUT` takes it.
             * @default {}
             */
            shared: {
                [key: string]: string;
            };
        };
        /** Linking */
        Linking: {
            /**
             * Scale
             * @description The title of the exam whose students define the scale: the first in a chain of links.
             */
            scale: string;
            /**
             * Summary
             * @description The link in plain sentences.
             */
            summary: string[];
            new: components["schemas"]["Form"];
            earlier: components["schemas"]["Form"];
            /**
             * @description The new class's mean less that of the whole earlier class, in SDs of the earlier class. It differs
             *     from `new.mean` only in a chain. Null in a link that was stored without it.
             */
            shift: components["schemas"]["Estimate"] | null;
            /** @description The new class's SD over that of the whole earlier class. Null like `shift`. */
            sd_ratio: components["schemas"]["Estimate"] | null;
            /** Shared */
            shared: components["schemas"]["SharedItem"][];
            /**
             * Items
             * @description The new exam's items on the common scale.
             */
            items: components["schemas"]["ItemEstimates"][];
        };
        /** LossCurve */
        LossCurve: {
            /** Network */
            network: string;
            /**
             * Steps
             * @description Passes over the training data so far.
             */
            steps: number[];
            /** Losses */
            losses: number[];
        };
        /**
         * MantelHaenszel
         * @description With several marks: Mantel's test, and Liu and Agresti's cumulative odds ratio.
         */
        MantelHaenszel: {
            /**
             * Odds Ratio
             * @description The reference group's odds of success over this group's, at equal scores.
             */
            odds_ratio: number;
            /**
             * Delta
             * @description ETS's MH D-DIF, −2.35 ln `odds_ratio`. Below zero, the item is harder for this group.
             */
            delta: number;
            /** Delta Se */
            delta_se: number;
            /**
             * Chi Square
             * @description With the continuity correction for a right-or-wrong item.
             */
            chi_square: number;
            /** P Value */
            p_value: number;
            /**
             * Ets Class
             * @description A is negligible, B moderate and C large. Where `effect_size` is given, these are ETS's classes AA, BB
             *     and CC for items with several marks. Otherwise the class comes from `delta`, which is ETS's rule only for
             *     a right-or-wrong item.
             * @enum {string}
             */
            ets_class: "A" | "B" | "C";
            /**
             * Gap
             * @description This group's share of the item's marks, less that of reference students with equal scores.
             */
            gap: number;
            /**
             * Effect Size
             * @description The standardised mean difference over the item's SD in both groups together. Null for a right-or-wrong
             *     item, and in results that were
             *     stored without it.
             */
            effect_size: number | null;
            /**
             * Effect Size Se
             * @description The standard error of `effect_size` if the item is fair.
             */
            effect_size_se: number | null;
        };
        /**
         * Method
         * @description All that it takes to describe and repeat a fit.
         */
        Method: {
            /** Formula */
            formula: string;
            /** Priors */
            priors: string[];
            /** Seed */
            seed: number;
            /**
             * Sampler
             * @enum {string}
             */
            sampler: "rotation" | "nuts" | "gibbs";
            /** Grid Nodes */
            grid_nodes: number;
            /** Grid Spacing */
            grid_spacing: number;
            /** Versions */
            versions: {
                [key: string]: string;
            };
        };
        /** ModelSpec */
        ModelSpec: {
            /**
             * Name
             * @enum {string}
             */
            name: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Label */
            label: string;
            /**
             * Link
             * @default logit
             * @enum {string}
             */
            link: "logit" | "probit";
            /**
             * Slopes
             * @default free
             * @enum {string}
             */
            slopes: "fixed" | "common" | "free";
            /**
             * Guessing
             * @description Whether right-or-wrong questions that can be guessed have a lower asymptote.
             * @default false
             */
            guessing: boolean;
            /**
             * Partial Credit
             * @description The item family of questions with several marks. Null: only full credit counts.
             */
            partial_credit: ("adjacent" | "cumulative") | null;
            /**
             * Family
             * @description The item family of right-or-wrong questions.
             * @default two_parameter
             */
            family: string;
            /**
             * Latent Distribution
             * @default normal
             */
            latent_distribution: string;
            /**
             * Varies
             * @description How the model lets questions differ.
             * @default
             */
            varies: string;
            /**
             * Formula
             * @description P(correct). `{curve}` stands for F(slope · ability + intercept), and other braces for a parameter.
             * @default {curve}
             */
            formula: string;
            /**
             * Extra Parameters
             * @default []
             */
            extra_parameters: components["schemas"]["ParameterSpec"][];
            /**
             * Is Default
             * @description Whether an analysis that names no models fits this one, where it suits the exam.
             * @default true
             */
            is_default: boolean;
        };
        /** ModelTable */
        ModelTable: {
            /** Models */
            models: components["schemas"]["ModelSpec"][];
            /** Default */
            default: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[];
            /** Default With Partial Credit */
            default_with_partial_credit: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit")[];
        };
        /**
         * NameMatch
         * @description A question that has the same name in both exams.
         */
        NameMatch: {
            /** Name */
            name: string;
            /** Earlier Name */
            earlier_name: string;
            /**
             * Numbered
             * @description Whether the name is only a number in the exam, so that pairing it needs `same_numbers`.
             */
            numbered: boolean;
        };
        /**
         * NeuralComparison
         * @description The Bayesian fit of the same model to the same exam, with a = slope / 1.702.
         */
        NeuralComparison: {
            /**
             * Bayesian Model
             * @enum {string}
             */
            bayesian_model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** Converged */
            converged: boolean;
            /** Items */
            items: components["schemas"]["ItemParameters"][];
            /**
             * Abilities
             * @description Of at most 1,000 students, evenly spaced through the file.
             */
            abilities: components["schemas"]["AbilityPair"][];
            /** Agreement */
            agreement: {
                [key: string]: components["schemas"]["Agreement"];
            };
            /**
             * Seconds
             * @description How long the fit took, once its model was compiled.
             */
            seconds: number;
        };
        /**
         * NeuralEstimate
         * @description Means, in the file's order. Null for an item or a student without any answer.
         */
        NeuralEstimate: {
            /**
             * Method
             * @enum {string}
             */
            method: "classical" | "transformed" | "refined";
            /** Items */
            items: string[];
            /** A */
            a: (number | null)[];
            /** B */
            b: (number | null)[];
            /** C */
            c: (number | null)[] | null;
            /** Theta */
            theta: (number | null)[];
            /**
             * Intervals
             * @description Medians and central 90% intervals, from the refined method.
             */
            intervals: {
                [key: string]: components["schemas"]["Spread"];
            } | null;
            /**
             * Warnings
             * @description The ways in which this exam is unlike those that the estimator was trained on.
             */
            warnings: string[];
        };
        /**
         * NeuralItems
         * @description The part of an estimate that stays small however many students there are.
         */
        NeuralItems: {
            /** Items */
            items: components["schemas"]["ItemParameters"][];
            /** Warnings */
            warnings: string[];
            /**
             * Seconds
             * @description How long applying the estimator took.
             */
            seconds: number;
        };
        /** NewToken */
        NewToken: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Used At
             * @description Its last use, to within an hour.
             */
            used_at: string | null;
            /**
             * Secret
             * @description Shown only now. Send it as `Authorization: Bearer …`.
             */
            secret: string;
        };
        /**
         * OpenQuestion
         * @description Something that changes scores and that the file does not settle.
         */
        OpenQuestion: {
            /**
             * Code
             * @enum {string}
             */
            code: "join" | "match" | "maxima" | "sheet" | "header" | "rows" | "columns" | "orientation" | "roles" | "codes" | "key" | "attempts" | "versions" | "meaning" | "blanks" | "date_order" | "maximum" | "total";
            /** Message */
            message: string;
            /**
             * Settled By
             * @description The field of the reading that answers it.
             */
            settled_by: string;
            /**
             * Choices
             * @default []
             */
            choices: components["schemas"]["Choice"][];
            /**
             * File
             * @description Where it concerns one of several files: an index into the reading's `files`.
             */
            file: number | null;
        };
        /**
         * OptionCurves
         * @description Who gave which answer. Students are sorted into bands by their score on the other items.
         */
        OptionCurves: {
            /** Name */
            name: string;
            /**
             * Band Percentiles
             * @description The middle of each band, from 0 (weakest) to 100.
             */
            band_percentiles: number[];
            /** Band Persons */
            band_persons: number[];
            /**
             * Shares
             * @description [option][band], in the order of `ItemStatistics.options`.
             */
            shares: number[][];
        };
        /** OptionStatistics */
        OptionStatistics: {
            /** Label */
            label: string;
            /**
             * Kind
             * @description `other` pools an item's rarest answers. `mark` rows stand in where the file holds only marks.
             * @enum {string}
             */
            kind: "key" | "distractor" | "other" | "omitted" | "mark";
            /** Count */
            count: number;
            /** Share */
            share: number;
            /**
             * Rest Correlation
             * @description Between giving this answer and the score on the other items.
             */
            rest_correlation: number | null;
        };
        /** Page[Account] */
        Page_Account_: {
            /** Items */
            items: components["schemas"]["Account"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[AnalysisSummary] */
        Page_AnalysisSummary_: {
            /** Items */
            items: components["schemas"]["AnalysisSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[DatasetEstimateSummary] */
        Page_DatasetEstimateSummary_: {
            /** Items */
            items: components["schemas"]["DatasetEstimateSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[DatasetShare] */
        Page_DatasetShare_: {
            /** Items */
            items: components["schemas"]["DatasetShare"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[DatasetSummary] */
        Page_DatasetSummary_: {
            /** Items */
            items: components["schemas"]["DatasetSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[Estimator] */
        Page_Estimator_: {
            /** Items */
            items: components["schemas"]["Estimator"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[PreviewRow] */
        Page_PreviewRow_: {
            /** Items */
            items: components["schemas"]["PreviewRow"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ReadingCorrection] */
        Page_ReadingCorrection_: {
            /** Items */
            items: components["schemas"]["ReadingCorrection"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[ReadingSummary] */
        Page_ReadingSummary_: {
            /** Items */
            items: components["schemas"]["ReadingSummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[Scoring] */
        Page_Scoring_: {
            /** Items */
            items: components["schemas"]["Scoring"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[StudySummary] */
        Page_StudySummary_: {
            /** Items */
            items: components["schemas"]["StudySummary"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /** Page[Token] */
        Page_Token_: {
            /** Items */
            items: components["schemas"]["Token"][];
            /** Total */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
        };
        /**
         * ParameterSpec
         * @description An item parameter beyond slope, intercept and guessing.
         */
        ParameterSpec: {
            /**
             * Name
             * @description Its name in a fit's items, in the draws and in tables.
             */
            name: string;
            /** Label */
            label: string;
            /** Symbol */
            symbol: string;
            /** Description */
            description: string;
        };
        /** PasswordChange */
        PasswordChange: {
            /** Current */
            current: string;
            /** New */
            new: string;
        };
        /** PasswordChoice */
        PasswordChoice: {
            /**
             * Secret
             * @description What follows `#` in the link.
             */
            secret: string;
            /** Password */
            password: string;
            /**
             * Username
             * @description Only the first administrator chooses one.
             */
            username?: string | null;
        };
        /**
         * PercentileTable
         * @description The class's distinct totals, abilities or percentages in rising order, for ranking new students.
         */
        PercentileTable: {
            /**
             * Decimals
             * @description `values` are rounded to this many decimals.
             */
            decimals: number;
            /** Values */
            values: number[];
            /** Counts */
            counts: number[];
            /** Percentiles */
            percentiles: number[];
        };
        /** PreliminaryResult */
        PreliminaryResult: {
            /**
             * @description Without fits or groups. Its numbers are those of the final result, or null where they need a model.
             *     Its `findings` are provisional: the fits can add to them and withdraw some.
             */
            result: components["schemas"]["Result"];
            distributions: components["schemas"]["Distributions"];
        };
        /** Preview */
        Preview: {
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /**
             * Layout
             * @description The kind of table that was recognised, in words.
             */
            layout: string;
            /**
             * Questions
             * @description While any is open, the file cannot be analysed.
             */
            questions: components["schemas"]["OpenQuestion"][];
            /** Assumptions */
            assumptions: components["schemas"]["Assumption"][];
            /** Sheets */
            sheets: string[];
            /** Columns */
            columns: components["schemas"]["PreviewColumn"][];
            /**
             * Rows
             * @description The first and last rows, each with at most its first 1,000 cells.
             */
            rows: components["schemas"]["PreviewRow"][];
            /** Item Details */
            item_details: components["schemas"]["PreviewItem"][];
            /**
             * Codes
             * @description The commonest texts in the questions' cells.
             */
            codes: components["schemas"]["PreviewCode"][];
            /**
             * Blanks
             * @description The rule for unanswered questions that was applied.
             * @enum {string}
             */
            blanks: "wrong" | "missing";
            /**
             * Covariates
             * @description Columns that can sort the students into groups.
             */
            covariates: string[];
            /**
             * Versions
             * @description The versions of the exam that can each have a key of their own. Empty where there is one.
             * @default []
             */
            versions: string[];
            /**
             * Files
             * @description Where there are several files of answers: each one's own preview, with its columns and rows.
             * @default []
             */
            files: components["schemas"]["PreviewFile"][];
        };
        /** PreviewCode */
        PreviewCode: {
            /** Text */
            text: string;
            /**
             * Meaning
             * @description Null where it is not known.
             */
            meaning: ("right" | "wrong" | "blank" | "missing" | "absent" | "value") | null;
            /** Count */
            count: number;
        };
        /** PreviewColumn */
        PreviewColumn: {
            /** Heading */
            heading: string;
            /**
             * Role
             * @enum {string}
             */
            role: "id" | "name" | "covariate" | "total" | "attempt" | "version" | "frequency" | "ignored" | "response" | "points" | "override" | "key" | "maximum" | "label";
            /** Item */
            item: string | null;
        };
        /** PreviewFile */
        PreviewFile: {
            /** Name */
            name: string;
            /**
             * Label
             * @description The name of its class.
             */
            label: string;
            preview: components["schemas"]["Preview"];
        };
        /** PreviewItem */
        PreviewItem: {
            /** Name */
            name: string;
            /** Dropped */
            dropped: boolean;
            /**
             * Keyable
             * @description The file holds the answers themselves, so a key can score them.
             */
            keyable: boolean;
            /** Needs Key */
            needs_key: boolean;
            /** Options */
            options: string[];
            /** Key */
            key: string[];
            /**
             * Version Keys
             * @description The accepted answers in each of the preview's `versions`, where the versions share this question.
             * @default {}
             */
            version_keys: {
                [key: string]: string[];
            };
            /** Maximum */
            maximum: number | null;
            /**
             * Mean
             * @description Average share of full marks. Null until the question can be scored.
             */
            mean: number | null;
        };
        /** PreviewRow */
        PreviewRow: {
            /** Number */
            number: number;
            /** Role */
            role: ("student" | "key" | "maximum" | "ignored") | "header";
            /** Cells */
            cells: string[];
        };
        /**
         * Priors
         * @description Priors on the item parameters. The defaults are the `pooled` set. Ability is always N(0, 1).
         */
        "Priors-Input": {
            /**
             * Intercept Mean
             * @default 0
             */
            intercept_mean?: number;
            /**
             * Intercept Sd
             * @description Spread of the intercepts around the exam's own level.
             * @default 1.5
             */
            intercept_sd?: number;
            /**
             * Intercept Shared Sd
             * @description Spread of the exam's level around `intercept_mean`. Zero makes the items independent.
             * @default 2
             */
            intercept_shared_sd?: number;
            /**
             * Log Slope Mean
             * @default 0
             */
            log_slope_mean?: number;
            /**
             * Log Slope Sd
             * @default 0.5
             */
            log_slope_sd?: number;
            /**
             * Log Slope Shared Sd
             * @default 0.5
             */
            log_slope_shared_sd?: number;
            /**
             * Common Log Slope Sd
             * @description Spread of the log slope in models where all items share one.
             * @default 0.5
             */
            common_log_slope_sd?: number;
            /**
             * Rescale Probit
             * @description Divide slopes and intercepts by 1.702 under the probit link, so both links expect the same curves.
             * @default true
             */
            rescale_probit?: boolean;
            /**
             * Guessing Alpha
             * @default 4
             */
            guessing_alpha?: number;
            /**
             * Guessing Beta
             * @default 12
             */
            guessing_beta?: number;
            /**
             * Guessing From Options
             * @description Centre guessing on 1/k for an item with k known options, and leave it out for a free-response item.
             * @default true
             */
            guessing_from_options?: boolean;
            /**
             * Step Sd
             * @description Spread of each intercept (graded) or step (partial credit) of an item with several marks.
             * @default 3
             */
            step_sd?: number;
            /**
             * Item Population
             * @description `learned` estimates the items' spreads, and the trend of intercepts with slopes; the spreads above are
             *     then prior medians. `auto` does so where items are many, unless `intercept_shared_sd` is zero.
             * @default auto
             * @enum {string}
             */
            item_population?: "auto" | "fixed" | "learned";
        };
        /**
         * Priors
         * @description Priors on the item parameters. The defaults are the `pooled` set. Ability is always N(0, 1).
         */
        "Priors-Output": {
            /**
             * Intercept Mean
             * @default 0
             */
            intercept_mean: number;
            /**
             * Intercept Sd
             * @description Spread of the intercepts around the exam's own level.
             * @default 1.5
             */
            intercept_sd: number;
            /**
             * Intercept Shared Sd
             * @description Spread of the exam's level around `intercept_mean`. Zero makes the items independent.
             * @default 2
             */
            intercept_shared_sd: number;
            /**
             * Log Slope Mean
             * @default 0
             */
            log_slope_mean: number;
            /**
             * Log Slope Sd
             * @default 0.5
             */
            log_slope_sd: number;
            /**
             * Log Slope Shared Sd
             * @default 0.5
             */
            log_slope_shared_sd: number;
            /**
             * Common Log Slope Sd
             * @description Spread of the log slope in models where all items share one.
             * @default 0.5
             */
            common_log_slope_sd: number;
            /**
             * Rescale Probit
             * @description Divide slopes and intercepts by 1.702 under the probit link, so both links expect the same curves.
             * @default true
             */
            rescale_probit: boolean;
            /**
             * Guessing Alpha
             * @default 4
             */
            guessing_alpha: number;
            /**
             * Guessing Beta
             * @default 12
             */
            guessing_beta: number;
            /**
             * Guessing From Options
             * @description Centre guessing on 1/k for an item with k known options, and leave it out for a free-response item.
             * @default true
             */
            guessing_from_options: boolean;
            /**
             * Step Sd
             * @description Spread of each intercept (graded) or step (partial credit) of an item with several marks.
             * @default 3
             */
            step_sd: number;
            /**
             * Item Population
             * @description `learned` estimates the items' spreads, and the trend of intercepts with slopes; the spreads above are
             *     then prior medians. `auto` does so where items are many, unless `intercept_shared_sd` is zero.
             * @default auto
             * @enum {string}
             */
            item_population: "auto" | "fixed" | "learned";
        };
        /** Problem */
        Problem: {
            /**
             * Type
             * @default about:blank
             */
            type: string;
            /** Title */
            title: string;
            /** Status */
            status: number;
            /**
             * Detail
             * @description What went wrong and what to change, for a person to read.
             */
            detail: string;
            /**
             * Errors
             * @description The invalid fields of a request that failed validation (422). Otherwise empty.
             */
            errors: components["schemas"]["FieldError"][];
        };
        /** Readiness */
        Readiness: {
            /**
             * Status
             * @default ok
             * @constant
             */
            status: "ok";
            /** Workers */
            workers: number;
            /**
             * Slots
             * @description How many fits can run at once.
             */
            slots: number;
            /**
             * Warm
             * @description False while some worker is still loading or compiling the models, or there is none.
             */
            warm: boolean;
        };
        /**
         * Reading
         * @description How a file becomes a response matrix. Ogive proposes whatever is left null.
         *
         *     `header_rows`, `rows` and `columns` describe one table: reset them when a field above them changes.
         */
        "Reading-Input": {
            /**
             * Version
             * @default 1
             * @constant
             */
            version?: 1;
            /**
             * Sheet
             * @description A sheet of a workbook.
             */
            sheet?: string | null;
            /** Encoding */
            encoding?: string | null;
            /** Separator */
            separator?: ("," | ";" | "\t" | "|" | " ") | null;
            /**
             * Adapter
             * @description The known format that the file was recognised as. Row numbers and columns refer to its table.
             */
            adapter?: string | null;
            /**
             * Transposed
             * @description True where each column is a student and each row a question.
             */
            transposed?: boolean | null;
            /**
             * Header Rows
             * @description Row numbers from 1. Empty where the file has no headings.
             */
            header_rows?: number[] | null;
            /**
             * Rows
             * @description Rows that are not students, by number.
             */
            rows?: {
                [key: string]: "student" | "key" | "maximum" | "ignored";
            } | null;
            /**
             * Columns
             * @description One for each column of the table, in order.
             */
            columns?: components["schemas"]["ColumnReading-Input"][] | null;
            /**
             * Extra Columns
             * @description What the columns are that are named or coded unlike the questions. Used where `columns` is null.
             */
            extra_columns?: ("items" | "covariates") | null;
            /**
             * Duplicate Rows
             * @description With a row for each answer: `drop` counts identical rows once, and `keep` takes them as attempts.
             */
            duplicate_rows?: ("drop" | "keep") | null;
            /**
             * Key
             * @description Accepted answers by question: `["B", "D"]` accepts either, `["BD"]` asks for both.
             *     An entry outranks the file's own key and points.
             * @default {}
             */
            key?: {
                [key: string]: string[];
            };
            /**
             * Version Keys
             * @description A `key` for each version of the exam. An entry outranks the file's own key for that version.
             * @default {}
             */
            version_keys?: {
                [key: string]: {
                    [key: string]: string[];
                };
            };
            /**
             * Pasted Keys
             * @description A key as typed or pasted, such as `1. D, 2. C` or `DCAB BADC`, by version; the empty name is the whole
             *     exam. It is parsed into `key` or `version_keys`, and is empty in the reading that is returned.
             * @default {}
             */
            pasted_keys?: {
                [key: string]: string;
            };
            /**
             * Maxima
             * @description Full marks by question: what it counts in the total. The file's marks are rescaled to them.
             * @default {}
             */
            maxima?: {
                [key: string]: number;
            };
            /**
             * Marked Out Of
             * @description By question, the maximum that the file's marks are out of. An entry outranks the file's own.
             * @default {}
             */
            marked_out_of?: {
                [key: string]: number;
            };
            /**
             * Dropped
             * @description Questions to leave out.
             * @default []
             */
            dropped?: string[];
            /**
             * Meanings
             * @description What a cell's text stands for: `blank` is as an empty cell, `missing` is never scored, `absent` also
             *     leaves a student with no credit unscored, and `value` is an ordinary mark or answer.
             *     The empty text is an empty cell.
             * @default {}
             */
            meanings?: {
                [key: string]: "right" | "wrong" | "blank" | "missing" | "absent" | "value";
            };
            /**
             * Codes
             * @description What small whole numbers with no zero are.
             */
            codes?: ("ratings" | "options" | "wrong-right" | "right-wrong" | "marks") | null;
            /**
             * Blanks
             * @description How an unanswered question counts.
             */
            blanks?: ("wrong" | "missing") | null;
            /**
             * Not Presented
             * @description How a question counts that the file says a student was not given. Null: `missing`.
             */
            not_presented?: ("wrong" | "missing") | null;
            /**
             * Absent
             * @description How a student counts who answered nothing. Null: `missing`, which gives them no score.
             */
            absent?: ("wrong" | "missing") | null;
            /**
             * Attempts
             * @description Which of a student's attempts counts. `all` takes each as a student of its own.
             */
            attempts?: ("first" | "last" | "best" | "all") | null;
            /**
             * Versions
             * @description Whether a column is the `same` question in every version of the exam.
             */
            versions?: ("same" | "separate") | null;
            /**
             * Date Order
             * @description How dates such as 03/04/2026 are read, where that decides which attempt counts.
             */
            date_order?: ("day-first" | "month-first") | null;
            /**
             * File Totals
             * @description `ignore` accepts totals that differ from the file's own total column. Null: they are checked.
             *     `matched` records that they agreed under a given key, so that a correction of it is no mismatch.
             */
            file_totals?: ("ignore" | "matched") | null;
            /**
             * Match
             * @description How the questions of several files are paired, where their names differ or are absent.
             */
            match?: ("name" | "position") | null;
            /**
             * Joined
             * @description True confirms that several files are classes of one exam.
             */
            joined?: boolean | null;
            /**
             * Detection Version
             * @description The generation of the rules that interpret cells and attempts. A complete reading that was stored
             *     without this field gets 1, so that it keeps its matrix.
             * @default 2
             * @enum {integer}
             */
            detection_version?: 1 | 2;
            /**
             * Files
             * @description Where there are several files of answers: the reading of each. The other fields then apply to all of
             *     them, and a class's `label` is its version in `version_keys`.
             */
            files?: components["schemas"]["Reading-Input"][] | null;
            /**
             * Label
             * @description Within `files`: the name of that file's class. Null: from the file's name.
             */
            label?: string | null;
        };
        /**
         * Reading
         * @description How a file becomes a response matrix. Ogive proposes whatever is left null.
         *
         *     `header_rows`, `rows` and `columns` describe one table: reset them when a field above them changes.
         */
        "Reading-Output": {
            /**
             * Version
             * @default 1
             * @constant
             */
            version: 1;
            /**
             * Sheet
             * @description A sheet of a workbook.
             */
            sheet: string | null;
            /** Encoding */
            encoding: string | null;
            /** Separator */
            separator: ("," | ";" | "\t" | "|" | " ") | null;
            /**
             * Adapter
             * @description The known format that the file was recognised as. Row numbers and columns refer to its table.
             */
            adapter: string | null;
            /**
             * Transposed
             * @description True where each column is a student and each row a question.
             */
            transposed: boolean | null;
            /**
             * Header Rows
             * @description Row numbers from 1. Empty where the file has no headings.
             */
            header_rows: number[] | null;
            /**
             * Rows
             * @description Rows that are not students, by number.
             */
            rows: {
                [key: string]: "student" | "key" | "maximum" | "ignored";
            } | null;
            /**
             * Columns
             * @description One for each column of the table, in order.
             */
            columns: components["schemas"]["ColumnReading-Output"][] | null;
            /**
             * Extra Columns
             * @description What the columns are that are named or coded unlike the questions. Used where `columns` is null.
             */
            extra_columns: ("items" | "covariates") | null;
            /**
             * Duplicate Rows
             * @description With a row for each answer: `drop` counts identical rows once, and `keep` takes them as attempts.
             */
            duplicate_rows: ("drop" | "keep") | null;
            /**
             * Key
             * @description Accepted answers by question: `["B", "D"]` accepts either, `["BD"]` asks for both.
             *     An entry outranks the file's own key and points.
             * @default {}
             */
            key: {
                [key: string]: string[];
            };
            /**
             * Version Keys
             * @description A `key` for each version of the exam. An entry outranks the file's own key for that version.
             * @default {}
             */
            version_keys: {
                [key: string]: {
                    [key: string]: string[];
                };
            };
            /**
             * Pasted Keys
             * @description A key as typed or pasted, such as `1. D, 2. C` or `DCAB BADC`, by version; the empty name is the whole
             *     exam. It is parsed into `key` or `version_keys`, and is empty in the reading that is returned.
             * @default {}
             */
            pasted_keys: {
                [key: string]: string;
            };
            /**
             * Maxima
             * @description Full marks by question: what it counts in the total. The file's marks are rescaled to them.
             * @default {}
             */
            maxima: {
                [key: string]: number;
            };
            /**
             * Marked Out Of
             * @description By question, the maximum that the file's marks are out of. An entry outranks the file's own.
             * @default {}
             */
            marked_out_of: {
                [key: string]: number;
            };
            /**
             * Dropped
             * @description Questions to leave out.
             * @default []
             */
            dropped: string[];
            /**
             * Meanings
             * @description What a cell's text stands for: `blank` is as an empty cell, `missing` is never scored, `absent` also
             *     leaves a student with no credit unscored, and `value` is an ordinary mark or answer.
             *     The empty text is an empty cell.
             * @default {}
             */
            meanings: {
                [key: string]: "right" | "wrong" | "blank" | "missing" | "absent" | "value";
            };
            /**
             * Codes
             * @description What small whole numbers with no zero are.
             */
            codes: ("ratings" | "options" | "wrong-right" | "right-wrong" | "marks") | null;
            /**
             * Blanks
             * @description How an unanswered question counts.
             */
            blanks: ("wrong" | "missing") | null;
            /**
             * Not Presented
             * @description How a question counts that the file says a student was not given. Null: `missing`.
             */
            not_presented: ("wrong" | "missing") | null;
            /**
             * Absent
             * @description How a student counts who answered nothing. Null: `missing`, which gives them no score.
             */
            absent: ("wrong" | "missing") | null;
            /**
             * Attempts
             * @description Which of a student's attempts counts. `all` takes each as a student of its own.
             */
            attempts: ("first" | "last" | "best" | "all") | null;
            /**
             * Versions
             * @description Whether a column is the `same` question in every version of the exam.
             */
            versions: ("same" | "separate") | null;
            /**
             * Date Order
             * @description How dates such as 03/04/2026 are read, where that decides which attempt counts.
             */
            date_order: ("day-first" | "month-first") | null;
            /**
             * File Totals
             * @description `ignore` accepts totals that differ from the file's own total column. Null: they are checked.
             *     `matched` records that they agreed under a given key, so that a correction of it is no mismatch.
             */
            file_totals: ("ignore" | "matched") | null;
            /**
             * Match
             * @description How the questions of several files are paired, where their names differ or are absent.
             */
            match: ("name" | "position") | null;
            /**
             * Joined
             * @description True confirms that several files are classes of one exam.
             */
            joined: boolean | null;
            /**
             * Detection Version
             * @description The generation of the rules that interpret cells and attempts. A complete reading that was stored
             *     without this field gets 1, so that it keeps its matrix.
             * @default 2
             * @enum {integer}
             */
            detection_version: 1 | 2;
            /**
             * Files
             * @description Where there are several files of answers: the reading of each. The other fields then apply to all of
             *     them, and a class's `label` is its version in `version_keys`.
             */
            files: components["schemas"]["Reading-Output"][] | null;
            /**
             * Label
             * @description Within `files`: the name of that file's class. Null: from the file's name.
             */
            label: string | null;
        };
        /** ReadingCorrection */
        ReadingCorrection: {
            /** Reading Id */
            reading_id: string;
            /**
             * Number
             * @description 0 for the first reading that was analysed, then 1, 2 and so on.
             */
            number: number;
            /**
             * Changes
             * @description What differs from the reading analysed before it, in words.
             */
            changes: string[];
        };
        /** ReadingSummary */
        ReadingSummary: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /** Questions */
            questions: components["schemas"]["OpenQuestion"][];
            /** Covariates */
            covariates: string[];
            /** Partial Credit */
            partial_credit: boolean;
        };
        /**
         * Recipe
         * @description How to train an estimator, whatever the size of the exam.
         */
        Recipe: {
            /**
             * Method
             * @default refined
             * @enum {string}
             */
            method?: "classical" | "transformed" | "refined";
            /**
             * Model
             * @description `3pl` adds guessing, and needs the `refined` method.
             * @default 2pl
             * @enum {string}
             */
            model?: "2pl" | "3pl";
            /**
             * Network
             * @description `radial` gives `classical` and `transformed` radial-basis networks in place of the 10-7-3-1.
             * @default backprop
             * @enum {string}
             */
            network?: "backprop" | "radial";
            /**
             * Exams
             * @description Train on at most this many simulated exams. Null: as many as the budget allows.
             */
            exams?: number | null;
            /**
             * Seed
             * @default 1
             */
            seed?: number;
        };
        /**
         * Replicated
         * @description A statistic beside its values in exams simulated from the posterior.
         */
        Replicated: {
            /** Observed */
            observed: number;
            /** Expected */
            expected: number;
            /** Lower */
            lower: number;
            /**
             * Upper
             * @description `lower` and `upper` bound the central 95% of the simulated values.
             */
            upper: number;
            /**
             * P Value
             * @description The share of simulated values that are at least as large.
             */
            p_value: number;
        };
        /**
         * Report
         * @description The data inside the HTML report.
         */
        Report: {
            /** Title */
            title: string;
            /**
             * Created
             * Format: date-time
             */
            created: string;
            /** @description Above 200 items, every list by item in the report holds only the same 100 notable ones. */
            result: components["schemas"]["Result"];
            distributions: components["schemas"]["Distributions"];
            /**
             * Curves
             * @description Of the scoring model first, then of the recommended and the checked one where they differ.
             */
            curves: components["schemas"]["Curves"][];
            /**
             * Checks
             * @description Of the same models.
             */
            checks: components["schemas"]["FitCheck"][];
            /** Scoring Note */
            scoring_note: string;
            /**
             * Students
             * @description Empty where there are too many to print, and where they were left out.
             */
            students: components["schemas"]["Student"][];
            group_curves: components["schemas"]["GroupCurves"] | null;
            linking: components["schemas"]["Linking"] | null;
            /**
             * Outdated
             * @description Whether the key or the reading of the file was changed after the analysis.
             * @default false
             */
            outdated: boolean;
            /**
             * Models
             * @description The model registry, as in `GET /models`, so that the file needs no server.
             */
            models: components["schemas"]["ModelSpec"][];
        };
        /** @enum {string} */
        ReportPart: "questions" | "students" | "charts" | "precision" | "models" | "glossary";
        /** Result */
        Result: {
            /**
             * Format
             * @description The version of this document.
             * @default 1
             * @constant
             */
            format: 1;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            options: components["schemas"]["AnalysisOptions"];
            /**
             * Recommended
             * @description Null when no fit can be trusted.
             */
            recommended: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Scoring Model
             * @description The fit that students' abilities come from unless another is asked for.
             */
            scoring_model: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Checked Model
             * @description The fit behind the findings on misfit and dependence, and the notes on unusual patterns.
             */
            checked_model: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            comparison: components["schemas"]["Comparison"];
            exam: components["schemas"]["ExamSummary"];
            /**
             * Findings
             * @description Worst first.
             */
            findings: components["schemas"]["Finding"][];
            /** Item Statistics */
            item_statistics: components["schemas"]["ItemStatistics"][];
            /** Fits */
            fits: components["schemas"]["Fit"][];
            /**
             * Failed
             * @default []
             */
            failed: components["schemas"]["FailedFit"][];
            /** @description Null unless `options.group` names a column. */
            groups: components["schemas"]["GroupComparison"] | null;
            /** @description Null in results of release 0.1.0. */
            scoring_rules: components["schemas"]["ScoringRules"] | null;
        };
        /**
         * Sampling
         * @description Sampling goes on until the targets are met or the budget runs out.
         */
        "Sampling-Input": {
            /**
             * Min Ess
             * @description Least bulk and tail effective sample size of every item parameter.
             * @default 400
             */
            min_ess?: number;
            /**
             * Max Draws
             * @description The budget, in draws per chain.
             * @default 8000
             */
            max_draws?: number;
        };
        /**
         * Sampling
         * @description Sampling goes on until the targets are met or the budget runs out.
         */
        "Sampling-Output": {
            /**
             * Min Ess
             * @description Least bulk and tail effective sample size of every item parameter.
             * @default 400
             */
            min_ess: number;
            /**
             * Max Draws
             * @description The budget, in draws per chain.
             * @default 8000
             */
            max_draws: number;
        };
        /**
         * ScoreCheck
         * @description The score distribution beside that of exams simulated from the posterior, with their central 95%.
         */
        ScoreCheck: {
            /** Edges */
            edges: number[];
            /** Counts */
            counts: number[];
            /**
             * Unit
             * @description Percent of the possible marks, where students saw different items.
             * @enum {string}
             */
            unit: "marks" | "percent";
            /**
             * In Points
             * @description Whether the marks are the file's points, which differ from the raw score.
             * @default false
             */
            in_points: boolean;
            /**
             * By Form
             * @description One for each of `ExamSummary.forms`, if there are several. Only these compare students.
             * @default []
             */
            by_form: components["schemas"]["ScoreDistribution"][];
            /** Expected */
            expected: number[];
            /** Lower */
            lower: number[];
            /** Upper */
            upper: number[];
            /** P Value */
            p_value: number;
        };
        /** ScoreDistribution */
        ScoreDistribution: {
            /** Edges */
            edges: number[];
            /** Counts */
            counts: number[];
            /**
             * Unit
             * @description Percent of the possible marks, where students saw different items.
             * @enum {string}
             */
            unit: "marks" | "percent";
            /**
             * In Points
             * @description Whether the marks are the file's points, which differ from the raw score.
             * @default false
             */
            in_points: boolean;
            /**
             * By Form
             * @description One for each of `ExamSummary.forms`, if there are several. Only these compare students.
             * @default []
             */
            by_form: components["schemas"]["ScoreDistribution"][];
        };
        /** ScoreRequest */
        ScoreRequest: {
            /**
             * Model
             * @description Null: the result's `scoring_model`.
             */
            model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /** Students */
            students: components["schemas"]["StudentAnswers"][];
        };
        /** ScoreRow */
        ScoreRow: {
            /** Raw Score */
            raw_score: number;
            /** Ability */
            ability: number;
            /** Ability Sd */
            ability_sd: number;
            /** Ability Lower */
            ability_lower: number;
            /** Ability Upper */
            ability_upper: number;
            /**
             * Equivalent
             * @description The expected score on the other form, at the ability whose expected score on this one is the same.
             */
            equivalent: number;
        };
        /** Scoring */
        Scoring: {
            /** Id */
            id: string;
            /** Analysis Id */
            analysis_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Model
             * @enum {string}
             */
            model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
            /** File Name */
            file_name: string;
            /** Persons */
            persons: number;
            /** Assumptions */
            assumptions: components["schemas"]["Assumption"][];
        };
        /**
         * ScoringRules
         * @description All that is needed to turn one row of responses into scores.
         */
        ScoringRules: {
            /**
             * Format
             * @description The version of this document.
             * @default 1
             * @constant
             */
            format: 1;
            /**
             * Item Names
             * @description Those that are not excluded are the analysis's items, in the same order.
             */
            item_names: string[];
            /**
             * Rule Indices
             * @description For each item, an index into `item_rules`.
             */
            rule_indices: number[];
            /**
             * Item Rules
             * @description Items with equal rules share an entry.
             */
            item_rules: components["schemas"]["ItemRules"][];
            /**
             * Blanks
             * @enum {string}
             */
            blanks: "wrong" | "missing";
            /**
             * Not Presented
             * @default missing
             * @enum {string}
             */
            not_presented: "wrong" | "missing";
            /**
             * Absent
             * @default missing
             * @enum {string}
             */
            absent: "wrong" | "missing";
            /**
             * Meanings
             * @description What the user said that a cell's text stands for, in any item. It outranks an item's `codes`.
             * @default {}
             */
            meanings: {
                [key: string]: "right" | "wrong" | "blank" | "missing" | "absent" | "value";
            };
            /** @description Null where the analysed table is not known. */
            layout: components["schemas"]["LayoutRules"] | null;
        };
        /** Share */
        Share: {
            /**
             * Path
             * @description The address of the shared page on this server. Null while the analysis is not shared.
             */
            path: string | null;
            /**
             * Obstacle
             * @description Why the analysis cannot be shared. A link that exists nonetheless shows nothing.
             */
            obstacle: string | null;
        };
        /** SharedAnalysis */
        SharedAnalysis: {
            /** Title */
            title: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            result: components["schemas"]["Result"];
            distributions: components["schemas"]["Distributions"];
            /**
             * Outdated
             * @description Whether the key or the reading of the file was changed after the analysis.
             */
            outdated: boolean;
        };
        /** SharedItem */
        SharedItem: {
            /** Name */
            name: string;
            /** Earlier Name */
            earlier_name: string;
            /**
             * Anchor
             * @description Whether the link rests on it.
             */
            anchor: boolean;
            /** Drifted */
            drifted: boolean;
            /** @description The log odds of success now less those before, at equal ability. Above zero, it has become easier. */
            drift: components["schemas"]["Estimate"] | null;
            /** @description The slope now over the slope before. Null where the model gives all items one slope. */
            slope_ratio: components["schemas"]["Estimate"] | null;
            /**
             * Note
             * @description Why it is no anchor.
             */
            note: string | null;
        };
        /** SignIn */
        SignIn: {
            /** Username */
            username: string;
            /** Password */
            password: string;
        };
        /**
         * Simulated
         * @description A set of simulated exams. They are smaller than the design where that is past the budget.
         */
        Simulated: {
            /** Exams */
            exams: number;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /** Missing */
            missing: number;
        };
        /** Spread */
        Spread: {
            /** Median */
            median: (number | null)[];
            /** Lower */
            lower: (number | null)[];
            /** Upper */
            upper: (number | null)[];
        };
        /** StoredLinking */
        StoredLinking: {
            /**
             * Scale
             * @description The title of the exam whose students define the scale: the first in a chain of links.
             */
            scale: string;
            /**
             * Summary
             * @description The link in plain sentences.
             */
            summary: string[];
            new: components["schemas"]["Form"];
            earlier: components["schemas"]["Form"];
            /**
             * @description The new class's mean less that of the whole earlier class, in SDs of the earlier class. It differs
             *     from `new.mean` only in a chain. Null in a link that was stored without it.
             */
            shift: components["schemas"]["Estimate"] | null;
            /** @description The new class's SD over that of the whole earlier class. Null like `shift`. */
            sd_ratio: components["schemas"]["Estimate"] | null;
            /** Shared */
            shared: components["schemas"]["SharedItem"][];
            /**
             * Items
             * @description The new exam's items on the common scale.
             */
            items: components["schemas"]["ItemEstimates"][];
            /**
             * Earlier Id
             * @description The earlier analysis, which may since have been deleted.
             */
            earlier_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** StoredReading */
        StoredReading: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Persons */
            persons: number;
            /** Items */
            items: number;
            /** Questions */
            questions: components["schemas"]["OpenQuestion"][];
            /** Covariates */
            covariates: string[];
            /** Partial Credit */
            partial_credit: boolean;
            reading: components["schemas"]["Reading-Output"];
            preview: components["schemas"]["Preview"];
        };
        /**
         * Student
         * @description Scores are null for a student who answered nothing, and abilities also where no model was fitted.
         */
        Student: {
            /**
             * Row
             * @description The place among the file's students, from 1.
             */
            row: number;
            /** Id */
            id: string;
            /** Name */
            name: string | null;
            /**
             * Group
             * @description The student's value in the column that `options.group` names.
             */
            group: string | null;
            /**
             * Form
             * @description The student's number in `exam.forms`, if there are several. Scores compare only within a form.
             */
            form: number | null;
            /**
             * Raw Score
             * @description The number right or, on an exam with partial credit, the sum of the marks. Ratings count from 0.
             */
            raw_score: number | null;
            /**
             * Max Score
             * @description The marks that were possible on the items this student was offered, blank or not.
             */
            max_score: number;
            /** Points */
            points: number | null;
            /**
             * Max Points
             * @description The total in the file's own marks, where that is not the raw score.
             */
            max_points: number | null;
            /**
             * Percentile
             * @description Of the total within the student's form, or of the ability where students had different items.
             *     New students are placed in the class that was fitted.
             */
            percentile: number | null;
            /** Ability */
            ability: number | null;
            /** Ability Sd */
            ability_sd: number | null;
            /** Ability Lower */
            ability_lower: number | null;
            /** Ability Upper */
            ability_upper: number | null;
            /**
             * Rank
             * @description The posterior median of the student's rank by ability, where 1 is the highest. Null above 2,000
             *     students, on disconnected forms, for students scored later, and in analyses of earlier releases.
             */
            rank: number | null;
            /** Rank Lower */
            rank_lower: number | null;
            /**
             * Rank Upper
             * @description `rank_lower` and `rank_upper` bound the central 95%.
             */
            rank_upper: number | null;
            /**
             * Person Fit
             * @description lz*. Far below zero, the pattern of answers is unusual for the ability.
             */
            person_fit: number | null;
            /** Note */
            note: string | null;
        };
        /** StudentAnswers */
        StudentAnswers: {
            /** Id */
            id?: string | null;
            /**
             * Answers
             * @description By item name, what the analysed file would hold: the option chosen if it has a key, else the mark.
             *     An item that is absent or null was not shown. An empty text is a blank, and counts as the class's did.
             */
            answers: {
                [key: string]: string | number | null;
            };
            /**
             * Points
             * @description By item name, the marks earned on items that are not in `answers`, whatever the analysed file held.
             * @default {}
             */
            points?: {
                [key: string]: number | null;
            };
            /**
             * Version
             * @description The version that the student sat, where the exam has a key or items for each version.
             */
            version?: string | null;
        };
        /** StudentPage */
        StudentPage: {
            /** Model */
            model: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            /**
             * Scoring Note
             * @description How abilities relate to marks under this model.
             */
            scoring_note: string;
            /**
             * Total
             * @description Students who match the search.
             */
            total: number;
            /** Offset */
            offset: number;
            /** Limit */
            limit: number;
            /** Items */
            items: components["schemas"]["Student"][];
        };
        /** Study */
        Study: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            options: components["schemas"]["StudyOptions-Output"];
            /**
             * Jobs
             * @description `refined` if there are references, one for each condition, then `tables`.
             */
            jobs: components["schemas"]["JobState"][];
            result: components["schemas"]["StudyResult"] | null;
        };
        /**
         * StudyFinding
         * @description One of the paper's three findings, put to the test.
         */
        StudyFinding: {
            /**
             * Parameter
             * @enum {string}
             */
            parameter: "a" | "b" | "c" | "theta";
            /**
             * Network
             * @enum {string}
             */
            network: "backprop" | "radial";
            /**
             * Measure
             * @enum {string}
             */
            measure: "mab" | "rmse";
            /**
             * Paper Prefers
             * @enum {string}
             */
            paper_prefers: "classical" | "transformed";
            /**
             * Advantage
             * @description How much less error the paper's choice has than the other method. Negative where it has more.
             */
            advantage: number;
            /**
             * Standard Error
             * @description Over test exams, which both methods share.
             */
            standard_error: number;
            /** Conditions Won */
            conditions_won: number;
            /**
             * Verdict
             * @description `unclear` where the advantage is within two standard errors of zero.
             * @enum {string}
             */
            verdict: "held" | "reversed" | "unclear";
        };
        /**
         * StudyOptions
         * @description The defaults are the design of Liu, Bian, Chen and Yang.
         */
        "StudyOptions-Input": {
            /**
             * Preset
             * @description `quick` has 8 conditions of 8 repetitions, unless these are given.
             * @default paper
             * @enum {string}
             */
            preset?: "paper" | "quick";
            /**
             * Training Items
             * @description One condition for each length of the training exam.
             * @default [
             *       10,
             *       20,
             *       30,
             *       40,
             *       50,
             *       60,
             *       70,
             *       80,
             *       90,
             *       100,
             *       110,
             *       120,
             *       130,
             *       140,
             *       150,
             *       160,
             *       170,
             *       180,
             *       190,
             *       200,
             *       210,
             *       220,
             *       230,
             *       240,
             *       250,
             *       260,
             *       270,
             *       280,
             *       290,
             *       300,
             *       310,
             *       320,
             *       330,
             *       340,
             *       350,
             *       360,
             *       370,
             *       380,
             *       390,
             *       400,
             *       410,
             *       420,
             *       430,
             *       440,
             *       450,
             *       460,
             *       470,
             *       480,
             *       490,
             *       500,
             *       510,
             *       520,
             *       530,
             *       540,
             *       550,
             *       560,
             *       570,
             *       580,
             *       590,
             *       600
             *     ]
             */
            training_items?: number[];
            /**
             * Repetitions
             * @default 30
             */
            repetitions?: number;
            /**
             * Training Persons
             * @default 100
             */
            training_persons?: number;
            /**
             * Test Persons
             * @default 100
             */
            test_persons?: number;
            /**
             * Test Items
             * @default 20
             */
            test_items?: number;
            /**
             * Radial
             * @description Also run both methods with radial-basis networks.
             * @default false
             */
            radial?: boolean;
            /**
             * References
             * @description Also run `refined` and the floor on the same test exams.
             * @default true
             */
            references?: boolean;
            /**
             * Least Biserial
             * @description The `transformed` inputs hold the biserial correlation at or above this.
             * @default 0.05
             */
            least_biserial?: number;
            /**
             * Seed
             * @default 1
             */
            seed?: number;
        };
        /**
         * StudyOptions
         * @description The defaults are the design of Liu, Bian, Chen and Yang.
         */
        "StudyOptions-Output": {
            /**
             * Preset
             * @description `quick` has 8 conditions of 8 repetitions, unless these are given.
             * @default paper
             * @enum {string}
             */
            preset: "paper" | "quick";
            /**
             * Training Items
             * @description One condition for each length of the training exam.
             * @default [
             *       10,
             *       20,
             *       30,
             *       40,
             *       50,
             *       60,
             *       70,
             *       80,
             *       90,
             *       100,
             *       110,
             *       120,
             *       130,
             *       140,
             *       150,
             *       160,
             *       170,
             *       180,
             *       190,
             *       200,
             *       210,
             *       220,
             *       230,
             *       240,
             *       250,
             *       260,
             *       270,
             *       280,
             *       290,
             *       300,
             *       310,
             *       320,
             *       330,
             *       340,
             *       350,
             *       360,
             *       370,
             *       380,
             *       390,
             *       400,
             *       410,
             *       420,
             *       430,
             *       440,
             *       450,
             *       460,
             *       470,
             *       480,
             *       490,
             *       500,
             *       510,
             *       520,
             *       530,
             *       540,
             *       550,
             *       560,
             *       570,
             *       580,
             *       590,
             *       600
             *     ]
             */
            training_items: number[];
            /**
             * Repetitions
             * @default 30
             */
            repetitions: number;
            /**
             * Training Persons
             * @default 100
             */
            training_persons: number;
            /**
             * Test Persons
             * @default 100
             */
            test_persons: number;
            /**
             * Test Items
             * @default 20
             */
            test_items: number;
            /**
             * Radial
             * @description Also run both methods with radial-basis networks.
             * @default false
             */
            radial: boolean;
            /**
             * References
             * @description Also run `refined` and the floor on the same test exams.
             * @default true
             */
            references: boolean;
            /**
             * Least Biserial
             * @description The `transformed` inputs hold the biserial correlation at or above this.
             * @default 0.05
             */
            least_biserial: number;
            /**
             * Seed
             * @default 1
             */
            seed: number;
        };
        /** StudyResult */
        StudyResult: {
            options: components["schemas"]["StudyOptions-Output"];
            /** Mab */
            mab: components["schemas"]["TableRow"][];
            /** Rmse */
            rmse: components["schemas"]["TableRow"][];
            /** Findings */
            findings: components["schemas"]["StudyFinding"][];
            /** Conditions */
            conditions: components["schemas"]["ConditionRow"][];
        };
        /** StudySummary */
        StudySummary: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Progress
             * @description From 0 to 1.
             */
            progress: number;
            /** Finished At */
            finished_at: string | null;
            /**
             * Message
             * @description Why it is waiting, or why it failed.
             */
            message: string | null;
            /**
             * Revision
             * @description Changes whenever the jobs do. Pass it as `seen` to wait for the next change.
             */
            revision: string;
            options: components["schemas"]["StudyOptions-Output"];
        };
        /**
         * TableRow
         * @description One measure over the conditions.
         */
        TableRow: {
            /**
             * Parameter
             * @enum {string}
             */
            parameter: "a" | "b" | "c" | "theta";
            /**
             * Series
             * @enum {string}
             */
            series: "classical" | "transformed" | "classical-radial" | "transformed-radial" | "refined" | "floor";
            /** Mean */
            mean: number;
            /**
             * Sd
             * @description Null with only one condition.
             */
            sd: number | null;
            /** Least */
            least: number;
            /** Greatest */
            greatest: number;
        };
        /** Token */
        Token: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Used At
             * @description Its last use, to within an hour.
             */
            used_at: string | null;
        };
        /** TokenRequest */
        TokenRequest: {
            /** Name */
            name: string;
            /**
             * Days
             * @description How long it works. Null: until it is revoked.
             */
            days?: number | null;
        };
        /**
         * Trace
         * @description One parameter's chains, for trace and rank plots.
         */
        Trace: {
            /** Parameter */
            parameter: string;
            /** Iterations */
            iterations: number[];
            /**
             * Chains
             * @description [chain][iteration], thinned.
             */
            chains: number[][];
            /**
             * Rank Counts
             * @description [chain][bin]: all of a chain's draws, by their rank among the draws of all chains.
             */
            rank_counts: number[][];
            /** Divergent Iterations */
            divergent_iterations: number[][];
            /** Rhat */
            rhat: number;
            /** Ess Bulk */
            ess_bulk: number;
            /** Ess Tail */
            ess_tail: number;
        };
        /** Welcome */
        Welcome: {
            /**
             * Purpose
             * @enum {string}
             */
            purpose: "first-administrator" | "password";
            /** Username */
            username: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    list_datasets: {
        parameters: {
            query?: {
                /** @description Words in the name or the file's name. */
                search?: string;
                order?: "newest" | "oldest" | "name";
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DatasetSummary_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_upload_dataset"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_examples: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Example"][];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    open_example: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rename_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DatasetChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_dataset: {
        parameters: {
            query?: {
                /** @description Which of the dataset's files, from 0. */
                file_index?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    split_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dataset"][];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_readings: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ReadingSummary_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_reading: {
        parameters: {
            query?: {
                /** @description The reading that the change builds on. A 409 unless it is still current. */
                base_reading_id?: string | null;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reading-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredReading"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_key_file: {
        parameters: {
            query?: {
                /** @description The only file that the key is for, from 0. */
                file_index?: number | null;
                /** @description The reading that the change builds on. A 409 unless it is still current. */
                base_reading_id?: string | null;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_add_key_file"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredReading"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_rows: {
        parameters: {
            query?: {
                /** @description Words in the row, apart from its answers. */
                search?: string;
                /** @description Which of the dataset's files, from 0. */
                file_index?: number;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PreviewRow_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_corrections: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ReadingCorrection_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_reading: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reading_id: string;
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredReading"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_analyses: {
        parameters: {
            query?: {
                dataset_id?: string | null;
                /** @description With `dataset_id`: cancelled rescores go last. */
                withdrawn_last?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AnalysisSummary_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_analysis: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key starts nothing new. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnalysisRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analysis"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rescore_analysis: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key starts nothing new. */
                "idempotency-key"?: string | null;
            };
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Correction"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analysis"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_analysis: {
        parameters: {
            query?: {
                /** @description False leaves every fit's `items` empty. `/fits/{model}` has them. */
                item_estimates?: boolean;
                /** @description Seconds to wait for the work to end. */
                wait?: number;
                /** @description Stop waiting once `revision` differs from this. */
                seen?: string | null;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analysis"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_analysis: {
        parameters: {
            query?: {
                /** @description False leaves every fit's `items` empty. `/fits/{model}` has them. */
                item_estimates?: boolean;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analysis"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preliminary_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreliminaryResult"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_preliminary_students: {
        parameters: {
            query?: {
                model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
                /** @description Part of an ID or a name. */
                search?: string;
                order?: "row" | "id" | "name" | "group" | "form" | "raw_score" | "points" | "percentile" | "ability" | "rank" | "person_fit";
                descending?: boolean;
                unusual_only?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_distributions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Distributions"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_students: {
        parameters: {
            query?: {
                model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
                /** @description Part of an ID or a name. */
                search?: string;
                order?: "row" | "id" | "name" | "group" | "form" | "raw_score" | "points" | "percentile" | "ability" | "rank" | "person_fit";
                descending?: boolean;
                unusual_only?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_fit: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fit"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_curves: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Curves"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_students_of_fit: {
        parameters: {
            query?: {
                /** @description Part of an ID or a name. */
                search?: string;
                order?: "row" | "id" | "name" | "group" | "form" | "raw_score" | "points" | "percentile" | "ability" | "rank" | "person_fit";
                descending?: boolean;
                unusual_only?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_check: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FitCheck"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_traces: {
        parameters: {
            query?: {
                /** @description Counted from 0. */
                item?: number;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemTraces"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_result: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_report: {
        parameters: {
            query?: {
                /** @description Include students' names. */
                names?: boolean;
                /** @description False: no students, groups under 10 or rare typed answers. */
                students?: boolean;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_report: {
        parameters: {
            query?: {
                /** @description Include students' names. */
                names?: boolean;
                /** @description The parts to leave out of the page and of its data. */
                omit?: components["schemas"]["ReportPart"][];
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_comparison: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx" | "tex";
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                    "application/x-tex": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_items: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
                model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
                /** @description Divide logit slopes by 1.702. */
                scaled?: boolean;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_students: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
                model?: ("rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit") | null;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_draws: {
        parameters: {
            query?: {
                /** @description Add each student's, for `arviz.loo`. */
                log_likelihood?: boolean;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-netcdf": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_plausible_values: {
        parameters: {
            query?: {
                count?: number;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    score_answers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ScoreRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_scorings: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Scoring_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    score_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_score_file"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scoring"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_scoring: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                scoring_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scoring"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_scoring: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                scoring_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_scored_students: {
        parameters: {
            query?: {
                /** @description Part of an ID or a name. */
                search?: string;
                order?: "row" | "id" | "name" | "group" | "form" | "raw_score" | "points" | "percentile" | "ability" | "rank" | "person_fit";
                descending?: boolean;
                unusual_only?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                scoring_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_scored_students: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                scoring_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_group_curves: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupCurves"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_groups: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_dif: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_linking: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredLinking"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    link_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredLinking"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_linking: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_link_status: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LinkStatus"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_name_matches: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                earlier_id: string;
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NameMatch"][];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_linked_students: {
        parameters: {
            query?: {
                /** @description Part of an ID or a name. */
                search?: string;
                order?: "row" | "id" | "name" | "group" | "form" | "raw_score" | "points" | "percentile" | "ability" | "rank" | "person_fit";
                descending?: boolean;
                unusual_only?: boolean;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StudentPage"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_linked_students: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_score_table: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
            };
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_estimators: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Estimator_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    train_estimator: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key starts nothing new. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Design-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Estimator"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_estimator: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_upload_estimator"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Estimator"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_estimator: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the work to end. */
                wait?: number;
                /** @description Stop waiting once `revision` differs from this. */
                seen?: string | null;
            };
            header?: never;
            path: {
                estimator_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Estimator"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_estimator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimator_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_estimator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimator_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_training: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimator_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Estimator"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_estimates: {
        parameters: {
            query?: {
                dataset_id?: string | null;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DatasetEstimateSummary_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_estimate: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key starts nothing new. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EstimateRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetEstimate"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_estimate: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the work to end. */
                wait?: number;
                /** @description Stop waiting once `revision` differs from this. */
                seen?: string | null;
            };
            header?: never;
            path: {
                estimate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetEstimate"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_estimate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_estimated_values: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NeuralEstimate"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_estimate: {
        parameters: {
            query?: {
                table?: "items" | "students";
            };
            header?: never;
            path: {
                estimate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_estimate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                estimate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetEstimate"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_studies: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StudySummary_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_study: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key starts nothing new. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StudyOptions-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Study"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_study: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the work to end. */
                wait?: number;
                /** @description Stop waiting once `revision` differs from this. */
                seen?: string | null;
            };
            header?: never;
            path: {
                study_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Study"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                study_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_study: {
        parameters: {
            query?: {
                table?: "mab" | "rmse" | "conditions" | "findings";
            };
            header?: never;
            path: {
                study_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_study: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                study_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Study"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_share: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Share"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    share_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Share"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_share: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                analysis_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_shares: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DatasetShare_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Token_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TokenRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewToken"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Account_"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    invite_user: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InvitationRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reset_password: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_user: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelTable"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_priors: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: components["schemas"]["Priors-Output"];
                    };
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_shared_analysis: {
        parameters: {
            query?: {
                /** @description False leaves every fit's `items` empty. `/fits/{model}` has them. */
                item_estimates?: boolean;
            };
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SharedAnalysis"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_shared_fit: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Fit"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_shared_curves: {
        parameters: {
            query?: {
                /** @description The index of the first of `items`. */
                offset?: number;
                /** @description The most `items` to give. By default, all. */
                limit?: number | null;
            };
            header?: never;
            path: {
                model: "rasch" | "1pl-logit" | "2pl-logit" | "3pl-logit" | "1pl-probit" | "2pl-probit" | "3pl-probit" | "pcm" | "gpcm" | "graded" | "gpcm-3pl" | "graded-3pl" | "4pl-logit";
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Curves"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Link"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Welcome"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    use_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChoice"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            /** @description The request was refused. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description The server could not do it now. */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}

export const BOUNDS = {
    "AnalysisOptions": {"seed":{"min":0,"max":2147483647}},
    "AnalysisRequest": {"seed":{"min":0,"max":2147483647},"dataset_id":{"minLength":1,"maxLength":64},"reading_id":{"minLength":1,"maxLength":64},"source_id":{"minLength":1,"maxLength":64}},
    "Body_upload_dataset": {"name":{"minLength":1,"maxLength":200}},
    "Correction": {"base_reading_id":{"minLength":1,"maxLength":64}},
    "DatasetChange": {"name":{"minLength":1,"maxLength":200}},
    "Design": {"exams":{"min":1,"max":20000},"seed":{"min":0,"max":2147483647},"persons":{"min":10,"max":2000000},"items":{"min":3,"max":2000},"missing":{"min":0,"max":0.99}},
    "EstimateRequest": {"dataset_id":{"minLength":1,"maxLength":64},"reading_id":{"minLength":1,"maxLength":64},"estimator_id":{"minLength":1,"maxLength":64}},
    "InvitationRequest": {"username":{"minLength":1,"maxLength":200}},
    "Link": {"secret":{"maxLength":256}},
    "LinkRequest": {"earlier_id":{"minLength":1,"maxLength":64}},
    "PasswordChange": {"current":{"maxLength":256},"new":{"minLength":10,"maxLength":256}},
    "PasswordChoice": {"secret":{"maxLength":256},"password":{"minLength":10,"maxLength":256},"username":{"minLength":1,"maxLength":200}},
    "Priors": {"intercept_mean":{"min":-5,"max":5},"intercept_sd":{"min":0.01,"max":10},"intercept_shared_sd":{"min":0,"max":10},"log_slope_mean":{"min":-2,"max":2},"log_slope_sd":{"min":0.01,"max":2},"log_slope_shared_sd":{"min":0,"max":2},"common_log_slope_sd":{"min":0.01,"max":2},"guessing_alpha":{"min":0.5,"max":1000},"guessing_beta":{"min":0.5,"max":1000},"step_sd":{"min":0.01,"max":10}},
    "Reading": {"header_rows":{"min":1,"max":2147483647,"maxItems":5},"pasted_keys":{"maxLength":1048576},"maxima":{"min":0,"max":1000000},"marked_out_of":{"max":1000000},"label":{"minLength":1,"maxLength":40}},
    "Recipe": {"exams":{"min":1,"max":20000},"seed":{"min":0,"max":2147483647}},
    "Sampling": {"min_ess":{"min":400,"max":20000},"max_draws":{"min":100,"max":50000}},
    "ScoreRequest": {"students":{"maxItems":10000}},
    "SignIn": {"username":{"maxLength":256},"password":{"maxLength":256}},
    "StudentAnswers": {"points":{"min":0,"max":1000000},"version":{"maxLength":200}},
    "StudyOptions": {"training_items":{"min":3,"max":1000,"maxItems":100},"repetitions":{"min":2,"max":100},"training_persons":{"min":10,"max":2000},"test_persons":{"min":10,"max":2000},"test_items":{"min":3,"max":100},"least_biserial":{"min":0.001,"max":0.9},"seed":{"min":0,"max":2147483647}},
    "TokenRequest": {"name":{"minLength":1,"maxLength":200},"days":{"min":1,"max":3650}},
    "list_datasets": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "download_dataset": {"file_index":{"min":0,"max":39}},
    "add_reading": {"base_reading_id":{"minLength":1,"maxLength":64}},
    "list_readings": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "add_key_file": {"file_index":{"min":0},"base_reading_id":{"minLength":1,"maxLength":64}},
    "list_rows": {"search":{"maxLength":200},"file_index":{"min":0,"max":39},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_corrections": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_analyses": {"dataset_id":{"minLength":1,"maxLength":64},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_analysis": {"wait":{"min":0,"max":600}},
    "list_preliminary_students": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_students": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_fit": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
    "get_curves": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
    "list_students_of_fit": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_check": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
    "get_traces": {"item":{"min":0}},
    "download_plausible_values": {"count":{"min":1,"max":50}},
    "list_scorings": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_scored_students": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_group_curves": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
    "list_linked_students": {"search":{"maxLength":200},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_estimators": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_estimator": {"wait":{"min":0,"max":600}},
    "list_estimates": {"dataset_id":{"minLength":1,"maxLength":64},"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_estimate": {"wait":{"min":0,"max":600}},
    "list_studies": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_study": {"wait":{"min":0,"max":600}},
    "list_shares": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_tokens": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "list_users": {"offset":{"min":0,"max":2147483647},"limit":{"min":1,"max":1000}},
    "get_shared_fit": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
    "get_shared_curves": {"offset":{"min":0,"max":2147483647},"limit":{"min":0,"max":2147483647}},
} as const;

export const DEFAULTS = {
    "AnalysisOptions": {"seed":1},
    "AnalysisRequest": {"seed":1},
    "Criteria": {"pareto_k_threshold":0.7},
    "Design": {"seed":1,"missing":0},
    "ItemRules": {"max_points":1,"weight":1,"tolerance":0.0101},
    "Priors": {"intercept_mean":0,"intercept_sd":1.5,"intercept_shared_sd":2,"log_slope_mean":0,"log_slope_sd":0.5,"log_slope_shared_sd":0.5,"common_log_slope_sd":0.5,"guessing_alpha":4,"guessing_beta":12,"step_sd":3},
    "Reading": {"version":1,"detection_version":2},
    "Recipe": {"seed":1},
    "Result": {"format":1},
    "Sampling": {"min_ess":400,"max_draws":8000},
    "ScoringRules": {"format":1},
    "StudyOptions": {"repetitions":30,"training_persons":100,"test_persons":100,"test_items":20,"least_biserial":0.05,"seed":1},
    "list_datasets": {"offset":0,"limit":50},
    "download_dataset": {"file_index":0},
    "list_readings": {"offset":0,"limit":50},
    "list_rows": {"file_index":0,"offset":0,"limit":50},
    "list_corrections": {"offset":0,"limit":50},
    "list_analyses": {"offset":0,"limit":50},
    "get_analysis": {"wait":0},
    "list_preliminary_students": {"offset":0,"limit":50},
    "list_students": {"offset":0,"limit":50},
    "get_fit": {"offset":0},
    "get_curves": {"offset":0},
    "list_students_of_fit": {"offset":0,"limit":50},
    "get_check": {"offset":0},
    "get_traces": {"item":0},
    "download_plausible_values": {"count":10},
    "list_scorings": {"offset":0,"limit":50},
    "list_scored_students": {"offset":0,"limit":50},
    "get_group_curves": {"offset":0},
    "list_linked_students": {"offset":0,"limit":50},
    "list_estimators": {"offset":0,"limit":50},
    "get_estimator": {"wait":0},
    "list_estimates": {"offset":0,"limit":50},
    "get_estimate": {"wait":0},
    "list_studies": {"offset":0,"limit":50},
    "get_study": {"wait":0},
    "list_shares": {"offset":0,"limit":50},
    "list_tokens": {"offset":0,"limit":50},
    "list_users": {"offset":0,"limit":50},
    "get_shared_fit": {"offset":0},
    "get_shared_curves": {"offset":0},
} as const;
